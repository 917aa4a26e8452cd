// A classic script, which unlike a module runs before the first paint. prefs.js then takes over.
try {
  const theme = localStorage.getItem("tilerace.pref.theme");
  document.documentElement.dataset.theme = JSON.parse(theme ?? '"system"');
} catch {
  // With storage blocked or corrupt, the system's theme stands.
}
