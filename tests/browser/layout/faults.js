/** Finds what a person could not read or reach on a page as it is now. `layoutFaults` is called from the tests. */

(() => {
  const SMALLEST_PIXELS = 10;
  const FAINTEST_CONTRAST = 3;
  const SLACK_PIXELS = 1.5;
  // Looking for what covers each row of a long list would take most of the time.
  const MOST_LOOKS_AT_A_KIND = 4;
  const PROPERTIES = ["display", "fontSize", "overflowX", "overflowY", "position", "textOverflow", "webkitLineClamp"];
  const CONTROLS = "button, a[href], input:not([type=hidden]), select, textarea, summary";
  const NOT_DRAWN = ".unseen, option, textarea, noscript, svg";
  // A card's face shrinks and shortens its words to fit, and a tap shows them whole.
  const MINIATURE = ".card .name, .card .stat s, .doubt";

  // What lets taps through may still hide what is under it, and only what takes taps is found at a point.
  const solid = new CSSStyleSheet();
  solid.replaceSync("* { pointer-events: auto !important }");
  let styles;
  let looks;

  /** Read once for each look at a page, since reading a computed style is slow. */
  function styleOf(element) {
    if (!styles.has(element)) {
      const computed = getComputedStyle(element);
      const style = Object.fromEntries(PROPERTIES.map((name) => [name, computed[name]]));
      styles.set(element, { ...style, paper: colour(computed.backgroundColor), ink: colour(computed.color) });
    }
    return styles.get(element);
  }

  /** The element and those around it, up to one that is laid out against the screen. */
  function* outwards(element) {
    for (let each = element; each && each !== document.body; each = each.parentElement) {
      yield each;
      if (styleOf(each).position === "fixed") return;
    }
  }

  function colour(text) {
    const [red, green, blue, alpha = 1] = text.match(/[\d.]+/g).map(Number);
    const linear = (value) => (value / 255) ** 2.2;
    return { alpha, light: 0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue) + 0.05 };
  }

  const isPainted = (element) => styleOf(element).paper.alpha > 0.3;
  const overhangsAcross = (inner, outer) => Math.max(outer.left - inner.left, inner.right - outer.right) > SLACK_PIXELS;

  function overhangsDown(line, outer) {
    // A line's box is taller than its letters.
    return Math.max(outer.top - line.top, line.bottom - outer.bottom) > SLACK_PIXELS + line.height / 5;
  }

  function linesOf(node) {
    const range = new Range();
    range.selectNodeContents(node);
    return [...range.getClientRects()].filter((line) => line.width > 0);
  }

  function tiny(element) {
    return !element.closest(MINIATURE) && Number.parseFloat(styleOf(element).fontSize) < SMALLEST_PIXELS;
  }

  function faint(element) {
    const behind = [...outwards(element)].find(isPainted) ?? document.body;
    const [ink, paper] = [styleOf(element).ink.light, styleOf(behind).paper.light];
    return Math.max(ink / paper, paper / ink) < FAINTEST_CONTRAST && !element.closest(":disabled");
  }

  function squeezed(element, lines, text) {
    const breaksWords = lines.length > text.split(/\s+/).length;
    return !element.closest(MINIATURE) && breaksWords && lines.length > 2 && text.length / lines.length < 6;
  }

  /** Whether it leaves a box that hides the rest or is drawn around it. An ellipsis may, if it leaves some letters. */
  function clipped(element, lines) {
    const letters = 2.5 * Number.parseFloat(styleOf(element).fontSize);
    let isBadge = false;
    for (const box of outwards(element)) {
      const { overflowX, overflowY, textOverflow, webkitLineClamp, display, position } = styleOf(box);
      if ([overflowX, overflowY].includes("auto")) return box.clientHeight < lines[0].height / 2;
      const hides = overflowX === "hidden";
      if (display !== "inline" && (hides || (!isBadge && (isPainted(box) || box.matches("button"))))) {
        const edges = box.getBoundingClientRect();
        if (hides && textOverflow === "ellipsis")
          return overhangsAcross(lines[0], edges) && edges.width < Math.min(letters, lines[0].width);
        if (hides && (webkitLineClamp !== "none" || box.matches(MINIATURE))) return overhangsDown(lines[0], edges);
        if (lines.some((line) => overhangsAcross(line, edges) || overhangsDown(line, edges))) return true;
      }
      isBadge ||= position === "absolute";
    }
    return false;
  }

  /** What keeps a place in an element from being seen, with the page scrolled as it is. */
  function obstacleAt(element, { left, top, width, height }) {
    const point = [left + Math.min(width / 2, 12), top + height / 2];
    const nearest = document.elementFromPoint(...point);
    if (element.contains(nearest)) return null;
    const stack = nearest ? document.elementsFromPoint(...point) : [];
    const depth = stack.findIndex((each) => element.contains(each));
    if (depth < 0) return "out of sight";
    const control = element.closest(CONTROLS);
    const cover = stack
      .slice(0, depth)
      .find((each) => isPainted(each) && !each.contains(element) && !control?.contains(each));
    return cover && `covered by ${nameOf(cover)}`;
  }

  /** The same, at the best of the places to which a person could scroll it. */
  function obstacleAnywhere(element, boxOf) {
    const kind = nameOf(element);
    looks[kind] = (looks[kind] ?? 0) + 1;
    if (looks[kind] > MOST_LOOKS_AT_A_KIND && !element.matches(".card, .card .name")) return null;
    let obstacle = obstacleAt(element, boxOf());
    for (const block of ["center", "start", "end"]) {
      if (!obstacle) return null;
      element.scrollIntoView({ block, inline: block });
      obstacle = obstacleAt(element, boxOf());
    }
    return obstacle === "out of sight" ? "unreachable" : obstacle;
  }

  function nameOf(element) {
    const short = (each) => each.localName + (each.classList[0] ? `.${each.classList[0]}` : "");
    return `${short(element.parentElement)} > ${short(element)}`;
  }

  const isDrawn = (element) => !element.closest(NOT_DRAWN) && element.checkVisibility({ visibilityProperty: true });
  const isOffTheSide = (box) => overhangsAcross(box, { left: 0, right: document.documentElement.clientWidth });
  const scrollsAcross = (element) => [...outwards(element)].some((each) => styleOf(each).overflowX !== "visible");

  function faultOfText(node) {
    const [element, lines] = [node.parentElement, linesOf(node)];
    if (!lines.length) return null;
    if (tiny(element)) return "tiny";
    if (faint(element)) return "faint";
    if (squeezed(element, lines, node.data.trim())) return "squeezed";
    if (lines.some(isOffTheSide) && !scrollsAcross(element)) return "off the side";
    if (clipped(element, lines)) return "clipped";
    // What follows an ellipsis is not drawn.
    const box = [...outwards(element)].find((each) => styleOf(each).textOverflow === "ellipsis");
    return box
      ? obstacleAnywhere(box, () => box.getBoundingClientRect())
      : obstacleAnywhere(element, () => linesOf(node)[0]);
  }

  function faultOfControl(control) {
    const boxOf = () => control.getClientRects()[0];
    if (isOffTheSide(boxOf()) && !scrollsAcross(control.parentElement)) return "off the side";
    const middle = ({ left, top, width, height }) => ({ left: left + width / 2, top, width: 0, height });
    return obstacleAnywhere(control, () => middle(boxOf()));
  }

  function* faultsIn(root) {
    const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      const node = texts.currentNode;
      if (node.data.trim() && isDrawn(node.parentElement)) yield [faultOfText(node), node.parentElement];
    }
    for (const control of root.querySelectorAll(CONTROLS))
      if (isDrawn(control)) yield [faultOfControl(control), control];
  }

  /**
   * The faults in the `parts` that a selector names, or in the sheet if one is open. What `inSight` names must be
   * seen with no scrolling. Each is a pair: the fault with its element, and some of its text.
   */
  window.layoutFaults = ({ parts = "body", inSight = ".top .tool" } = {}) => {
    const sheet = document.querySelector("dialog[open]");
    document.adoptedStyleSheets = [solid];
    const scrollers = [...document.querySelectorAll("html, div, ol, dialog")];
    const places = scrollers.map((each) => [each, each.scrollLeft, each.scrollTop]);
    const inert = [...document.querySelectorAll("[inert]")];
    for (const each of inert) each.inert = false;
    [styles, looks] = [new Map(), {}];
    scrollTo(0, 0);
    const pressing = sheet ? [] : [...document.querySelectorAll(inSight)].filter(isDrawn);
    const found = pressing.map((each) => [obstacleAt(each, each.getBoundingClientRect()), each]);
    for (const root of sheet ? [sheet] : document.querySelectorAll(parts)) found.push(...faultsIn(root));
    const { scrollWidth, clientWidth } = document.documentElement;
    if (scrollWidth > clientWidth) found.push(["wider than the screen", document.body]);
    for (const [each, left, top] of places)
      if (each.scrollLeft !== left || each.scrollTop !== top) each.scrollTo(left, top);
    document.adoptedStyleSheets = [];
    for (const each of inert) each.inert = true;
    return found
      .filter(([fault]) => fault)
      .map(([fault, element]) => [`${fault}: ${nameOf(element)}`, element.textContent.trim().slice(0, 40)]);
  };
})();
