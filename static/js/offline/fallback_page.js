const [line, figure, button] = document.querySelectorAll("#waiting, #waiting b, button");
const reload = () => location.reload();
const look = () => fetch("/healthz").then(({ ok }) => ok && reload(), console.debug);
button.addEventListener("click", reload);
addEventListener("online", look);
setInterval(look, 5000);
const count = Object.entries(localStorage)
  .flatMap(([key, text]) => (key.startsWith("waiting:") ? JSON.parse(text).moves : []))
  .filter(({ action }) => action !== "pause" && action !== "resume").length;
figure.textContent = String(count);
line.toggleAttribute("hidden", !count);
