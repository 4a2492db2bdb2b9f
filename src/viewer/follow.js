// Follows the reruns of --watch. A page from disk may not fetch, but it may load a script beside it.

const POLL_MS = 200,
  POLL_MS_WHEN_GONE = 2000;

/** @param {string | undefined} text nothing hides it */
function showProblem(text) {
  if (byId("problem").textContent !== (text ?? "")) byId("problem").textContent = text ?? "";
  byId("problem").hidden = !text;
}

/**
 * @param {string} stamp of this page
 * @param {() => void} beforeReload
 */
function followWatcher(stamp, beforeReload) {
  let polls = 0,
    leaving = false;
  Reflect.set(window, "wgsimWatch", (/** @type {{ stamp?: string, error?: string }} */ news) => {
    showProblem(news.error);
    // A script left from another run must not reload the page for ever.
    const stale = new URLSearchParams(location.hash.slice(1)).get("run") === news.stamp;
    if (!news.stamp || news.stamp === stamp || stale) return;
    leaving = true;
    beforeReload();
    history.replaceState(null, "", `${location.hash}&run=${news.stamp}`);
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
