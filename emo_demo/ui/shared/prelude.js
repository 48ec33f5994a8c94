// Stands before each of our scripts.
const app = () => document.querySelector("[data-testid=stApp]");
const isConnected = () => app().dataset.testConnectionState === "CONNECTED";
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

// Streamlit still looks idle between sending a message and the start of the run that answers it.
const marks = document.body.dataset;
const expectAnswer = () => (marks.emoAskedIn = marks.emoRun);

// The server has answered all that was sent, and a new session has its state back.
const isSettled = () =>
  isConnected() &&
  app().dataset.testScriptState === "notRunning" &&
  marks.emoAskedIn !== marks.emoRun &&
  !document.querySelector(".emo-waiting");

async function until(condition) {
  while (!condition()) await pause(25);
}

// A script runs again whenever its data changes. This ends the listeners of its last run.
function renewed(name) {
  const runs = (window.emoRuns ??= {});
  runs[name]?.abort();
  return (runs[name] = new AbortController());
}
