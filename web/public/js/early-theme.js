// A classic script, which unlike a module runs before the first paint. prefs.js then takes over.
try {
  const theme = localStorage.getItem("tilerace.pref.theme");
  document.documentElement.dataset.theme = JSON.parse(theme ?? '"system"');
} catch {
  // With storage blocked or corrupt, the system's theme stands.
}

{
  const known = document.querySelector('meta[name="languages"]')?.getAttribute("content") ?? "";
  const base = (/** @type {string} */ tag) => tag.split("-")[0];
  const matches = navigator.languages.map((wanted) =>
    known.split(" ").find((tag) => base(tag) === base(wanted)),
  );
  document.documentElement.lang = matches.find(Boolean) ?? "en";
}

// The overlay must never show the page's chrome, so its stylesheet holds back the first paint.
if (/\/r\/[^/]+\/overlay\/?$/.test(location.pathname)) {
  document.documentElement.classList.add("stream");
  const link = document.createElement("link");
  link.setAttribute("blocking", "render");
  document.head.append(
    Object.assign(link, { rel: "stylesheet", href: "assets/css/broadcast.css" }),
  );
}
