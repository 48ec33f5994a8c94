// A new session sends no data, and gets back what this tab kept. Closing the tab forgets it.
const KEY = "emo-demo tour";

export default function ({ data, setTriggerValue }) {
  if (data) {
    sessionStorage.setItem(KEY, JSON.stringify(data));
  } else if (sessionStorage.getItem(KEY)) {
    setTriggerValue("message", JSON.parse(sessionStorage.getItem(KEY)));
  }
}
