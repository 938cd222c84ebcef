export const $ = (selector) => document.querySelector(selector);

// Children that are strings stay text.
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

// A screen reader reads out whatever is written, even if it is the same.
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}
