// simcord's page, with two of its faults worked round.
import "/simcord.js";

const timeline = document.getElementById("channel-timeline");
const messages = document.getElementById("channel-message-list");
const newer = document.getElementById("new-messages");

// Opening a menu draws every message again, and a picture has no height until it has loaded. The channel would jump,
// and the menu shut. So each message keeps the room that its picture took.
const style = new CSSStyleSheet();
style.replaceSync("figure.embed-image { min-height: var(--picture) }");
document.adoptedStyleSheets.push(style);
const keepRoom = ({ target }) => {
  if (!target.matches("img.embed-image")) return;
  target.closest(".channel-message").style.setProperty("--picture", `${target.getBoundingClientRect().height}px`);
};
messages.addEventListener("load", keepRoom, true);

// The view follows the newest message, until its reader scrolls away. Whatever they send brings it back.
let following = true;
let scrolledByHand = -Infinity;
const atTheEnd = () => timeline.scrollHeight - timeline.scrollTop - timeline.clientHeight < 4;
const follow = () => {
  if (!following) return;
  if (!newer.hidden) newer.click();
  if (!atTheEnd()) timeline.scrollTop = timeline.scrollHeight;
};
const byHand = () => (scrolledByHand = performance.now());
for (const gesture of ["wheel", "touchmove", "keydown"]) timeline.addEventListener(gesture, byHand, { passive: true });
timeline.addEventListener("pointerdown", ({ target }) => target === timeline && (following = false));
document.getElementById("messages-sidebar").addEventListener("click", () => (following = false));
timeline.addEventListener("scroll", () => {
  if (atTheEnd()) following = true;
  else if (performance.now() - scrolledByHand < 500) following = false;
});
messages.addEventListener("click", ({ target }) => target.closest(".component-button") && (following = true), true);
document.getElementById("channel-composer").addEventListener("focusin", () => (following = true));
new ResizeObserver(() => requestAnimationFrame(() => requestAnimationFrame(follow))).observe(messages);
new MutationObserver(follow).observe(document.getElementById("preview-app"), { attributeFilter: ["aria-busy"] });
