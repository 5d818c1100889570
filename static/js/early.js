// Runs before the first paint, so that controls which need scripts do not jump into place.
document.documentElement.classList.add("js");
