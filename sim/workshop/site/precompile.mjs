// npm runs this after installing. Pyodide would spend much of each start on compiling its standard
// library, so this writes a copy of the library in which what the site imports is compiled already.
// Compiled files are larger, so some big packages that it never imports are left out.
import { writeFileSync } from 'node:fs';
import { loadPyodide } from 'pyodide';

const pyodide = await loadPyodide();
pyodide.runPython(`
import calendar, csv, ctypes, decimal, email.message, hashlib, importlib.metadata, pickle, sysconfig
import encodings.cp437, importlib.util, marshal, sys, zipfile

(library,) = (path for path in sys.path if path.endswith(".zip"))
imported = {getattr(module, "__file__", None) for module in sys.modules.values()}
UNCHECKED = (1).to_bytes(4, "little") + bytes(8)  # Such a file needs no source beside it.
UNUSED = (
    "_pydecimal", "_pyrepl/", "doctest", "encodings/cp", "encodings/iso", "encodings/mac_", "http/",
    "imaplib", "logging/", "multiprocessing/", "pickletools", "pydoc", "unittest/", "wsgiref/", "xml",
)

with zipfile.ZipFile(library) as old, zipfile.ZipFile("/compiled.zip", "w") as new:
    for entry in old.infolist():
        content, path = old.read(entry), f"{library}/{entry.filename}"
        if path in imported:
            code = compile(content, path, "exec", dont_inherit=True, optimize=2)
            content = importlib.util.MAGIC_NUMBER + UNCHECKED + marshal.dumps(code)
            entry = zipfile.ZipInfo(entry.filename + "c")
        elif entry.filename.startswith(UNUSED):
            continue
        new.writestr(entry, content, zipfile.ZIP_DEFLATED, 9)
`);
writeFileSync('node_modules/python_stdlib.zip', pyodide.FS.readFile('/compiled.zip'));
