// Light or dark: the system's choice, until the user makes another.

const KEY = "dovetile-theme";
const system = matchMedia("(prefers-color-scheme: dark)");
const root = document.documentElement;

export function restoreTheme() {
  try {
    root.dataset.theme = localStorage.getItem(KEY) ?? "";
  } catch {
    root.dataset.theme = ""; // storage is switched off
  }
}

export function switchTheme() {
  const usual = system.matches ? "dark" : "light";
  const wanted = (root.dataset.theme || usual) === "dark" ? "light" : "dark";
  root.dataset.theme = wanted === usual ? "" : wanted;
  try {
    localStorage.setItem(KEY, root.dataset.theme);
  } catch {
    // The choice then lasts until the page is closed.
  }
}
