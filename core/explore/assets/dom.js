// Makes elements. Text only ever goes in as text nodes, so no input can become markup.
"use strict";

const ROW_HEIGHT = 18;
const CHARACTER_WIDTH = 7.25;

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value !== undefined && value !== "") node.setAttribute(name, value);
  }
  for (const child of children.flat()) if (child) node.append(child);
  return node;
}

function element(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

function shape(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function iconButton(icon, title, click) {
  return element("button", { class: "icon", title, "aria-label": title, click }, icon);
}

function toggleButton(text, isOn, change) {
  const click = (event) => {
    isOn = !isOn;
    event.currentTarget.setAttribute("aria-pressed", isOn);
    change(isOn);
  };
  return element("button", { "aria-pressed": isOn, click }, text);
}

function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

function clamp(number, least, most) {
  return Math.max(least, Math.min(most, number));
}

function largest(numbers) {
  return numbers.reduce((most, number) => Math.max(most, number), 0);
}

function addTo(map, key, item) {
  if (map.has(key)) map.get(key).push(item);
  else map.set(key, [item]);
}
