// Sets the saved theme before anything is painted. Modules run too late for that, so this is a classic script.

try {
  document.documentElement.dataset.theme = JSON.parse(localStorage.getItem("treegen")).theme;
} catch {
  // Nothing is saved, so the system's theme holds.
}
