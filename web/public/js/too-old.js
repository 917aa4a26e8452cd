// Gives a browser that is too old one sentence in place of the page. This file must stay ES5.
(function () {
  // Nesting came with Safari 16.5 and Chromium 112, and :has() with Firefox 121.
  if ("cssRules" in CSSStyleRule.prototype && CSS.supports("selector(:has(a))")) return;
  var root = document.documentElement;
  root.setAttribute("data-too-old", "");

  document.addEventListener("DOMContentLoaded", function () {
    var meta = document.querySelector('meta[name="assets"]');
    var assets = meta ? meta.getAttribute("content") : "assets/";
    var request = new XMLHttpRequest();
    request.onload = function () {
      var key = /\/overlay\/?$/.test(location.pathname) ? "old.overlay" : "old.browser";
      var sentence = document.createElement("p");
      sentence.setAttribute("role", "alert");
      sentence.textContent = JSON.parse(request.responseText)[key];
      sentence.style.cssText =
        "margin:1em;padding:1em;background:#fff;color:#000;font:1.5em/1.4 sans-serif";
      document.body.textContent = "";
      document.body.appendChild(sentence);
    };
    request.open("GET", assets + "js/i18n/" + root.lang + ".json");
    request.send();
  });
})();
