// For emcc's --js-library: joins what src/wasm/main.c declares to the `node` that thread.js gives the engine.
mergeInto(LibraryManager.library, {
  node_ask: function (question, text) {
    return allocateUTF8(Module.node.ask(UTF8ToString(question), UTF8ToString(text)));
  },
  node_interrupted: function () {
    return Module.node.interrupted();
  },
  node_limit_time: function (seconds, complaint) {
    Module.node.limitTime(seconds, UTF8ToString(complaint));
  },
  node_processor_time: function () {
    return Module.node.processorTime();
  },
  node_lock: function (file) {
    return Module.node.lock(file);
  },
  node_link: function (path, name) {
    return Module.node.link(UTF8ToString(path), UTF8ToString(name));
  },
});
