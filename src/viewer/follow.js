// Follows the reruns of --watch. A page from disk may not fetch, but it may load a script beside it.

const POLL_MS = 200,
  POLL_MS_WHEN_GONE = 2000;

/**
 * One that was dismissed stays so, until there is another.
 * @param {string | undefined} text nothing hides it
 */
function showProblem(text = "") {
  if (byId("problem-text").textContent === text) return;
  byId("problem-text").textContent = text;
  byId("problem").hidden = !text;
}

/**
 * @param {string} stamp of this page
 * @param {Address} address
 */
function followWatcher(stamp, address) {
  let polls = 0,
    leaving = false;
  Reflect.set(window, "wgsimWatch", (/** @type {{ stamp?: string, error?: string }} */ news) => {
    showProblem(news.error);
    // A script left from another run must not reload the page for ever.
    const stale = address.state.get("run") === news.stamp;
    if (!news.stamp || news.stamp === stamp || stale) return;
    leaving = true;
    const state = address.describe();
    state.set("run", news.stamp);
    address.save(state);
    location.reload();
  });
  const poll = () => {
    const script = element("script", "");
    const again = (/** @type {number} */ delay) => () => {
      script.remove();
      if (!leaving) setTimeout(poll, delay);
    };
    Object.assign(script, {
      src: `watch.js?${Date.now()}-${polls++}`,
      onload: again(POLL_MS),
      onerror: again(POLL_MS_WHEN_GONE),
    });
    document.head.append(script);
  };
  poll();
}
