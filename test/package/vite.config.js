// One chunk, because Chromium prints the page once it has loaded and would not wait for a lazily imported reader.
export default { build: { rolldownOptions: { output: { codeSplitting: false } } } };
