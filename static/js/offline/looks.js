// The app's pages were drawn for nobody. This gives them the visitor's preferences before they show.

const looks = JSON.parse(localStorage.getItem("offline:looks") ?? "{}");
Object.assign(document.documentElement.dataset, looks);
