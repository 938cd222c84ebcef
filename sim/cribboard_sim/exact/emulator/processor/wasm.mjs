// Compiles a little of JavaScript to WebAssembly, which is quick from its first run.
//
// Every value is a signed 32-bit integer. There are assignments, calls, `if`, `else`, `return` and
// the operators below, and `continue` starts the function again. The locals are a, t, x and y.
// Any other name has been given to `expose`, or is in `arrays`. An array without an index stands for its first element.

const memory = new WebAssembly.Memory({ initial: 1024 });
let allocated = 0;

export function allocate(size) {
  const bytes = new Uint8Array(memory.buffer, allocated, size);
  allocated += 8 * Math.ceil(size / 8);
  return bytes;
}

export const viewOf = (bytes, View) =>
  new View(bytes.buffer, bytes.byteOffset, bytes.length / (View.BYTES_PER_ELEMENT ?? 1));

/** `indirect(argument, number)` calls the function of that number in `table`. */
export const table = new WebAssembly.Table({ element: 'anyfunc', initial: 1 << 18 });
const [functions, functionNames] = [[], []];
export const arrays = {};

const [LOOP, IF, ELSE, END, BRANCH, RETURN, CALL_INDIRECT, DROP] = [0x03, 0x04, 0x05, 0x0b, 0x0c, 0x0f, 0x11, 0x1a];
const [GET, SET, CONSTANT, IS_ZERO, NOTHING, INTEGER] = [0x20, 0x21, 0x41, 0x45, 0x40, 0x7f];
const LOADS = [0x2d, 0x2f, 0x28]; // of a byte, a half and a word
const STORES = [0x3a, 0x3b, 0x36];
const MINUS_ONE = [CONSTANT, 0x7f];
const BUILT_IN = new Map([
  ['Math.imul', [0x6c]],
  ['Math.clz32', [0x67]],
  ['indirect', [CALL_INDIRECT, 1, 1]],
]);
const LEVELS = [
  { '||': 0x72 },
  { '&&': 0x71 }, // These take comparisons, and work out both sides.
  { '|': 0x72 },
  { '^': 0x73 },
  { '&': 0x71 },
  { '===': 0x46, '!==': 0x47 },
  { '<': 0x48, '<=': 0x4c, '>=': 0x4e },
  { '<<': 0x74, '>>': 0x75, '>>>': 0x76 },
  { '+': 0x6a, '-': 0x6b },
  { '*': 0x6c },
];
const OPERATORS = new Map(
  LEVELS.flatMap((codes, level) => Object.keys(codes).map((sign) => [sign, { level, code: codes[sign] }])),
);
const TOKEN = /[\w.]+|>>>|[=!]==|<<|>>|[<>]=|&&|\|\||\S/g;
const SCRATCH = ['a', 't', 'x', 'y'];

/** LEB128. What is not negative reads the same whether it is taken as signed or not. */
function putNumber(bytes, value) {
  for (; value >= 64 || value < -64; value >>= 7) bytes.push((value & 127) | 128);
  bytes.push(value & 127);
  return bytes;
}

class Compiler {
  constructor(parameters, source) {
    this.locals = [...parameters, ...SCRATCH];
    this.tokens = source.match(TOKEN).reverse();
    this.depth = 0;
    this.code = [1, SCRATCH.length, INTEGER, LOOP, NOTHING];
    while (this.tokens.length) this.statement();
    this.code.push(END, CONSTANT, 0, END);
  }

  takes(token) {
    return this.tokens.at(-1) === token && this.tokens.pop();
  }

  expect(token) {
    if (!this.takes(token)) throw new Error(`expected ${token} at ${this.tokens.slice(-9).reverse().join(' ')}`);
  }

  statement() {
    const { code } = this;
    const token = this.tokens.pop();
    if (token === '{') {
      while (!this.takes('}')) this.statement();
    } else if (token === 'if') {
      this.operand();
      code.push(IF, NOTHING);
      this.depth++;
      this.statement();
      if (this.takes('else') && code.push(ELSE)) this.statement();
      this.depth--;
      code.push(END);
    } else {
      if (token === 'continue') code.push(BRANCH, this.depth);
      else if (token === 'return') this.expression().push(RETURN);
      else if (this.takes('(')) this.call(token).push(DROP);
      else this.variable(token, true);
      this.expect(';');
    }
  }

  expression() {
    this.operation(0);
    if (this.takes('?')) {
      this.code.push(IF, INTEGER);
      this.expression().push(ELSE);
      this.expect(':');
      this.expression().push(END);
    }
    return this.code;
  }

  operation(level) {
    this.operand();
    for (let operator; (operator = OPERATORS.get(this.tokens.at(-1)))?.level >= level;) {
      this.tokens.pop();
      this.operation(operator.level + 1);
      this.code.push(operator.code);
    }
  }

  operand() {
    const { code } = this;
    const token = this.tokens.pop();
    if (token === '(') {
      this.expression();
      this.expect(')');
    } else if (token === '!') this.operand().push(IS_ZERO);
    else if (token === '~') this.operand().push(...MINUS_ONE, OPERATORS.get('^').code);
    else if (token === '-') this.operand().push(...MINUS_ONE, OPERATORS.get('*').code);
    else if (token[0] <= '9') this.constant(Number(token));
    else if (this.takes('(')) this.call(token);
    else this.variable(token, false);
    return code;
  }

  constant(value) {
    this.code.push(CONSTANT);
    return putNumber(this.code, value | 0);
  }

  call(name) {
    let count = 0;
    for (; !this.takes(')'); count++) {
      this.expression();
      this.takes(',');
    }
    this.code.push(...(BUILT_IN.get(name) ?? [CONSTANT, functionNames.indexOf(name), CALL_INDIRECT, count, 0]));
    return this.code;
  }

  variable(name, isAssigned) {
    const [local, array] = [this.locals.indexOf(name), arrays[name]];
    const shift = local < 0 && array.BYTES_PER_ELEMENT >> 1;
    if (this.takes('[')) {
      this.expression().push(CONSTANT, shift, OPERATORS.get('<<').code);
      this.expect(']');
    } else if (local < 0) this.constant(0);
    if (isAssigned) {
      this.expect('=');
      this.expression();
    }
    if (local >= 0) this.code.push(isAssigned ? SET : GET, local);
    else {
      this.code.push((isAssigned ? STORES : LOADS)[shift], 0);
      putNumber(this.code, array.byteOffset);
    }
  }
}

const [TYPES, IMPORTS, FUNCTIONS, EXPORTS, CODE] = [1, 2, 3, 7, 10]; // sections
const [FUNCTION, TABLE, MEMORY, ANY_FUNCTION, SIGNATURE] = [0, 1, 2, 0x70, 0x60];
const number = (value) => Buffer.from(putNumber([], value));
const sized = (bytes) => Buffer.concat([number(bytes.length), bytes]);
const section = (id, items) => Buffer.concat([Buffer.of(id), sized(Buffer.concat([number(items.length), ...items]))]);
const named = (name) => sized(Buffer.from(name));
const imported = (name, ...description) => Buffer.concat([named('ours'), named(name), Buffer.from(description)]);
const exported = (index) => Buffer.concat([named(`${index}`), Buffer.of(FUNCTION), number(index)]);
// A function's type is the number of its parameters.
const signature = (count) => Buffer.of(SIGNATURE, count, ...Array(count).fill(INTEGER), 1, INTEGER);
const START = Buffer.concat([Buffer.from('\0asm\x01\0\0\0'), section(TYPES, [0, 1, 2, 3].map(signature))]);

function instantiate(sections, ours) {
  return Object.values(
    new WebAssembly.Instance(new WebAssembly.Module(Buffer.concat([START, ...sections])), { ours }).exports,
  );
}

export function parse(parameters, source) {
  const code = sized(Buffer.from(new Compiler(parameters, source).code));
  return { type: parameters.length, code, usesTable: source.includes('indirect(') };
}

/** Makes a function of each thing that `parse` has returned, all in one module. */
export function link(bodies) {
  const tables = bodies.some((body) => body.usesTable) ? ['functionTable', 'table'] : ['functionTable'];
  const sections = [
    section(IMPORTS, [
      imported('memory', MEMORY, 0, 0),
      ...tables.map((name) => imported(name, TABLE, ANY_FUNCTION, 0, 0)),
    ]),
    section(FUNCTIONS, bodies.map((body) => Buffer.of(body.type))),
    section(EXPORTS, bodies.map((_, index) => exported(index))),
    section(CODE, bodies.map((body) => body.code)),
  ];
  // Modules that shared this table, or imported the functions, would be several times slower to make.
  const functionTable = new WebAssembly.Table({ element: 'anyfunc', initial: functions.length });
  functions.forEach((work, index) => functionTable.set(index, work));
  return instantiate(sections, { memory, functionTable, table });
}

export const compile = (parameters, source) => link([parse(parameters, source)])[0];

/** Lets compiled code call these, which may be JavaScript. */
export function expose(given) {
  for (const [name, work] of Object.entries(given)) {
    const sections = [section(IMPORTS, [imported('work', FUNCTION, work.length)]), section(EXPORTS, [exported(0)])];
    functions.push(...instantiate(sections, { work }));
    functionNames.push(name);
  }
}
