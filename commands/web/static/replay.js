// The arrow keys step through a replay. With Alt they stay the browser's Back and Forward.
document.addEventListener("keydown", (event) => {
  const way = { ArrowLeft: "prev", ArrowRight: "next" }[event.key];
  const held = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  if (!way || held || event.target.matches("input, select, textarea")) return;
  document.querySelector(`.replay-steps [rel=${way}]`)?.click();
});
