// Draws each diagram once. book.css colours its lines, so a change of theme needs no redraw.
const SMALLEST_SCALE = 0.62; // below this the text is too small, so the diagram scrolls

mermaid.initialize({
  startOnLoad: false,
  theme: "base",
  fontFamily: getComputedStyle(document.body).fontFamily,
  themeVariables: {
    fontSize: "15px",
    edgeLabelBackground: "white",
    // For a diagram that sets no colours of its own.
    primaryColor: "#dae5f2",
    primaryBorderColor: "#2f6fb7",
    clusterBkg: "#6b748014",
    clusterBorder: "#6b748066",
  },
});

async function draw(element, id, source) {
  element.innerHTML = (await mermaid.render(id, source, element)).svg;
  return element.querySelector("svg").viewBox.baseVal.width;
}

async function drawToFit(element, id) {
  const source = element.dataset.source;
  const tooWide = (width) => width * SMALLEST_SCALE > element.clientWidth;
  let width = await draw(element, id, source);
  if (tooWide(width)) {
    // On a phone, a pipeline runs down the page.
    width = await draw(element, `${id}-upright`, source.replace("flowchart LR", "flowchart TB"));
  }
  element.querySelector("svg").style.minWidth = `${width * SMALLEST_SCALE}px`;
  if (tooWide(width)) element.tabIndex = 0;
}

// Slide and drawing programs cannot show HTML inside an SVG, so this one has plain text.
async function offerSvg(offer, id) {
  const settings = { htmlLabels: false, flowchart: { htmlLabels: false }, fontFamily: "Arial" };
  const source = offer.dataset.source
    .replace("\n", `\n%%{init: ${JSON.stringify(settings)}}%%\n`)
    .replaceAll(/<\/?b>/g, "");
  const holder = document.createElement("div");
  holder.innerHTML = (await mermaid.render(id, source)).svg;
  const svg = holder.querySelector("svg");
  const { width, height } = svg.viewBox.baseVal;
  svg.setAttribute("width", width);
  svg.setAttribute("height", height);
  svg.setAttribute("style", "background: white");
  const text = new XMLSerializer().serializeToString(svg);
  offer.querySelector("a[download$='.svg']").href =
    `data:image/svg+xml;charset=utf-8,${encodeURIComponent(text)}`;
}

function forEach(selector, action) {
  const elements = [...document.querySelectorAll(selector)];
  return Promise.all(elements.map((element, index) => action(element, `${action.name}-${index}`)));
}

window.diagramsDrawn = forEach(".mermaid", drawToFit).then(() => forEach(".offer", offerSvg));
