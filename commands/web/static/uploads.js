// A file that is past its limit is refused before it is sent.
document.addEventListener("change", ({ target: input }) => {
  const most = Number(input.dataset?.mostBytes);
  if (!most) return;
  input.setCustomValidity(input.files[0]?.size > most ? `That is over the limit of ${most / 2 ** 20} MB.` : "");
  input.reportValidity();
});
