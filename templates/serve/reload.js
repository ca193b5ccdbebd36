// Reloads a page of the preview when the book has been built anew.
{
  const shown = document.currentScript?.dataset.version;
  const timer = setInterval(async () => {
    // The server may have been stopped, and may be started again.
    const built = await fetch("/.version").then((answer) => answer.text(), () => shown);
    if (built === shown) return;
    clearInterval(timer);
    location.reload();
  }, 500);
}
