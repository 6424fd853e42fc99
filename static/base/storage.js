// Choices kept from one page to the next. A browser may refuse storage, and it may hold anything.

/** @param {string} key @returns {any} */
export function storedValue(key) {
  try {
    return JSON.parse(localStorage.getItem(key) || "null");
  } catch {
    return null;
  }
}

/** With null, forget. @param {string} key @param {unknown} value */
export function storeValue(key, value) {
  try {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(value));
  } catch {
    // The choice then lasts as long as the page.
  }
}
