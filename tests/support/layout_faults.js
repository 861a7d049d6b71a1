// What is wrong with the page's layout now, as a list of sentences.
async () => {
  for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame);
  const FINGER = 43.5;
  const layer = document.querySelector("dialog") ?? document;
  const all = (selector) => [...layer.querySelectorAll(selector)];
  const box = (one) => one.getBoundingClientRect();
  const name = (one) => one.dataset.card ?? `${one.className} ${one.textContent.slice(0, 20)}`;
  const tooWide = (one) => one.scrollWidth > one.clientWidth + 1;
  const tooTall = (one) => one.scrollHeight > one.clientHeight + 1;
  const faults = [];
  const blame = (selector, isFaulty, fault) =>
    faults.push(...all(selector).filter(isFaulty).map((one) => `${name(one)} ${fault}`));

  blame("html, .app, .button-row > div", (one) => tooWide(one) || tooTall(one), "overflows");
  blame(".scroller, .sheet-body, .button, .option, .person", tooWide, "is too wide");
  blame(".tv .scroller, .filled > div", tooTall, "is cut off on a television");
  blame(".lines", (one) => tooWide(one) || tooTall(one), "is not all in sight");
  blame("[data-card], .card:not(.fanned *)", (one) => one.offsetWidth < FINGER, "is a narrow card");
  blame(
    ".tv .name, .tv .person strong, .tv .who strong, .tv .open-hand > span",
    (one) => Number.parseFloat(getComputedStyle(one).fontSize) < innerHeight / 36,
    "is too small for a sofa",
  );

  const apart = all(".arena .seat, .middle .card, .caption, .status, .hand, .button-row, .header");
  for (const [index, one] of apart.entries()) {
    for (const other of apart.slice(0, index)) {
      const [a, b] = [box(one), box(other)];
      const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      if (across > 1 && down > 1 && !other.contains(one))
        faults.push(`${name(one)} overlaps ${name(other)}`);
    }
  }

  // Each must have its middle, and nearly a finger's patch, to itself.
  const isHit = (one, x, y) => {
    const [top] = document.elementsFromPoint(x, y);
    return one.contains(top);
  };
  for (const one of all("button, input")) {
    const wasSettling = one.hasAttribute("data-settling");
    one.removeAttribute("data-settling");
    one.scrollIntoView({ block: "nearest" });
    const { left, top, width, height } = box(one);
    const patch = [5, 39].flatMap((x) => [5, 39].map((y) => [left + x, top + y]));
    if (width < FINGER || height < FINGER) faults.push(`${name(one)} is a small target`);
    else if (![[left + width / 2, top + height / 2], ...patch].every((at) => isHit(one, ...at)))
      faults.push(`${name(one)} cannot be hit`);
    one.toggleAttribute("data-settling", wasSettling);
  }
  for (const one of all(".fan, .scroller, .sheet-body")) one.scrollTop = 0;
  return faults;
}
