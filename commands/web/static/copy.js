// A button with data-copy copies the text area that it names. Without script it stays hidden.
(() => {
  function offerCopying() {
    for (const button of document.querySelectorAll("button[data-copy][hidden]")) {
      const text = document.getElementById(button.dataset.copy), label = button.textContent;
      button.hidden = false;
      button.addEventListener("click", () => {
        text.select();
        // The clipboard's own interface is closed to plain http, as on a table's Wi-Fi.
        button.textContent = document.execCommand("copy") ? "Copied" : "Selected: copy it now";
        setTimeout(() => (button.textContent = label), 2500);
      });
    }
  }
  offerCopying();
  document.addEventListener("redrawn", offerCopying);
})();
