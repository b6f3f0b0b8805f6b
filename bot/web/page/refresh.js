// Keeps a plain page up to date, and follows where it leads. A reload would not outlast an outage.

const EVERY = 3000;
const main = /** @type {HTMLElement} */ (document.querySelector("main"));
let shown = main.innerHTML;

function look() {
  // Not `fetch`, whose text the page's policy would not let us parse.
  const request = new XMLHttpRequest();
  request.open("GET", location.href);
  request.responseType = "document";
  request.timeout = 10_000;
  request.onload = () => {
    if (request.responseURL !== location.href.split("#")[0])
      return location.replace(request.responseURL);
    const fresh = request.status < 500 && request.responseXML?.querySelector("main.sheet");
    if (fresh && fresh.innerHTML !== shown) {
      shown = fresh.innerHTML;
      main.replaceChildren(...fresh.childNodes);
    }
  };
  request.onloadend = () => setTimeout(look, EVERY);
  request.send();
}

setTimeout(look, EVERY);
