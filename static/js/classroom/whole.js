/** Nobody can scroll a projector. */

/** Rounding makes borders and text shrink by a little less than is asked. */
const ROUNDING = 0.94;

/** Keeps the table in a scrolling box small enough to show whole. @param {HTMLElement} box */
export function showWhole(box) {
  const shrink = () => {
    const table = box.querySelector("table");
    if (!table || !box.clientHeight) return;
    table.style.zoom = "";
    const [room, needed] = [box, table].map((element) => element.getBoundingClientRect());
    const share = Math.min(room.width / needed.width, room.height / needed.height);
    if (share < 1) table.style.zoom = String(share * ROUNDING);
  };
  addEventListener("resize", shrink);
  new MutationObserver(shrink).observe(box, { childList: true, subtree: true });
  shrink();
}
