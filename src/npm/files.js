// Gives the engine the system's own files, in place of Emscripten's file system in memory. Emscripten's NODERAWFS will
// not do: it has no fsync or locks, and trusts inode numbers.
import fs from "node:fs";
import system from "node:path";
import { lock, unlock } from "./locks.js";
import { toSystem } from "./paths.js";

/**
 * @typedef {object} Stream
 * @property {number} fd the engine's number for it
 * @property {string} path the engine's
 * @property {number} position
 * @property {number} [file] the system's number; a folder has none
 * @property {boolean} [seekable]
 * @property {boolean} [locked]
 * @property {number} [nextTry] when to try its lock again
 */

/** @type {Record<string, number>} as WASI numbers them */
const ERRNO = {
  EACCES: 2, EAGAIN: 6, EBADF: 8, EBUSY: 10, EDQUOT: 19, EEXIST: 20, EFBIG: 22, EINVAL: 28, EIO: 29, EISDIR: 31,
  ELOOP: 32, EMFILE: 33, ENAMETOOLONG: 37, ENOENT: 44, ENOSPC: 51, ENOSYS: 52, ENOTDIR: 54, ENOTEMPTY: 55, EPERM: 63,
  EROFS: 69, ESPIPE: 70, EXDEV: 75,
};
/** @type {[number, number][]} the engine's flags for open, and the system's */
const FLAGS = [
  [0o1, fs.constants.O_WRONLY], [0o2, fs.constants.O_RDWR], [0o100, fs.constants.O_CREAT],
  [0o200, fs.constants.O_EXCL], [0o1000, fs.constants.O_TRUNC], [0o2000, fs.constants.O_APPEND],
];
const WRITING = 0o3, ONLY_FOLDER = 0o200000;
const WINDOWS = process.platform === "win32";

/** @param {string} path */
const real = (path) => toSystem(system, path);

/** @param {string} code */
const problem = (code) => Object.assign(new Error(code), { code });

/** @param {number} milliseconds */
const sleep = (milliseconds) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);

/**
 * @param {any} error
 * @returns {number}
 */
function errnoOf(error) {
  if (!error.code) throw error;
  return ERRNO[error.code] ?? ERRNO.EIO;
}

/** @type {Map<string, number>} */
const identities = new Map();

/**
 * The engine tells files apart by inode, which some disks lack. This numbers their true paths instead.
 * @param {string} path the system's
 */
function identity(path) {
  let name;
  try {
    name = fs.realpathSync.native(path);
  } catch {
    name = system.resolve(path); // a pipe, or a virtual drive
  }
  if (!identities.has(name)) identities.set(name, identities.size + 1);
  return identities.get(name);
}

/**
 * On Windows a virus scanner or an indexer holds a new file for a moment.
 * @param {string} from
 * @param {string} to
 */
function rename(from, to) {
  for (let wait = 10; ; wait *= 2) {
    try {
      return fs.renameSync(real(from), real(to));
    } catch (error) {
      if (!WINDOWS || wait > 1000 || ![ERRNO.EPERM, ERRNO.EACCES, ERRNO.EBUSY].includes(errnoOf(error))) throw error;
      sleep(wait);
    }
  }
}

/**
 * Windows syncs only what is open for writing, and no folder.
 * @param {Stream} stream
 */
function sync(stream) {
  if (WINDOWS && stream.file === undefined) return;
  const file = fs.openSync(real(stream.path), WINDOWS ? "r+" : "r");
  try {
    fs.fsyncSync(file);
  } finally {
    fs.closeSync(file);
  }
}

/**
 * @param {any} FS Emscripten's, whose calls are replaced
 * @param {(fd: number, bytes: Uint8Array) => void} print takes standard output and error
 * @param {boolean[]} terminals whether each standard stream is one
 * @returns {{ lock(fd: number): number, link(path: string, name: string): number }} each gives an errno, or 0
 */
export function useSystemFiles(FS, print, terminals) {
  /** @param {Function} call */
  const forEngine = (call) => (/** @type {any[]} */ ...values) => {
    try {
      return call(...values) ?? 0;
    } catch (error) {
      throw new FS.ErrnoError(errnoOf(error));
    }
  };
  /** @param {Function} call */
  const asErrno = (call) => (/** @type {any[]} */ ...values) => {
    try {
      return call(...values) ?? 0;
    } catch (error) {
      return errnoOf(error);
    }
  };
  const node = { id: 1, mode: 0 }, stream_ops = { fsync: forEngine(sync) };
  /** @param {Stream} stream */
  const place = (stream) => (stream.seekable ? stream.position : null);

  const calls = {
    /** @type {(path: string, flags: number) => Stream} */
    open(path, flags) {
      const facts = flags & WRITING ? undefined : fs.statSync(real(path));
      if (flags & ONLY_FOLDER && !facts?.isDirectory()) throw problem("ENOTDIR");
      const wanted = FLAGS.reduce((all, [ours, theirs]) => (flags & ours ? all | theirs : all), 0);
      const file = facts?.isDirectory() ? undefined : fs.openSync(real(path), wanted);
      const getdents = flags & ONLY_FOLDER ? fs.readdirSync(real(path)) : undefined;
      const seekable = file === undefined || fs.fstatSync(file).isFile(), fd = FS.nextfd();
      return (FS.streams[fd] = { fd, path, flags, file, seekable, position: 0, getdents, node, stream_ops });
    },
    /** @param {Stream} stream */
    close(stream) {
      FS.streams[stream.fd] = null;
      if (stream.locked) unlock(real(stream.path));
      if (stream.file !== undefined) fs.closeSync(stream.file);
    },
    /** @type {(stream: Stream, heap: Int8Array, start: number, length: number, at?: number) => number} */
    read(stream, heap, start, length, at) {
      if (stream.file === undefined) throw problem("EISDIR");
      const count = fs.readSync(stream.file, heap.subarray(start, start + length), 0, length, at ?? place(stream));
      if (at === undefined) stream.position += count;
      return count;
    },
    /** @type {(stream: Stream, heap: Int8Array, start: number, length: number) => number} */
    write(stream, heap, start, length) {
      const bytes = new Uint8Array(heap.buffer, start, length);
      if (stream.file === undefined) print(stream.fd, bytes.slice());
      // Emscripten goes on to the next piece after a short write, which would leave a gap.
      for (let done = 0; stream.file !== undefined && done < length; ) {
        const count = fs.writeSync(stream.file, bytes, done, length - done, place(stream));
        done += count;
        stream.position += count;
      }
      return length;
    },
    /** @type {(stream: Stream, offset: number, whence: number) => number} */
    llseek(stream, offset, whence) {
      if (!stream.seekable) throw problem("ESPIPE");
      const size = whence === 2 && stream.file !== undefined ? fs.fstatSync(stream.file).size : 0;
      const position = offset + (whence === 1 ? stream.position : size);
      if (position < 0) throw problem("EINVAL");
      return (stream.position = position);
    },
    /** @param {string} path */
    stat: (path) => Object.assign(fs.statSync(real(path)), { dev: 1, ino: identity(real(path)) }),
    /** @param {string} path */
    lstat: (path) => fs.lstatSync(real(path)),
    /** @param {string} path */
    mkdir: (path) => fs.mkdirSync(real(path)),
    /** @param {string} path */
    rmdir: (path) => fs.rmdirSync(real(path)),
    /** @param {string} path */
    unlink: (path) => fs.unlinkSync(real(path)),
    /** @param {string} path */
    readlink: (path) => fs.readlinkSync(real(path)),
    rename,
    lookupNode: () => node, // for a folder's list, of which only the names are read
    mmap() {
      throw problem("ENOSYS");
    },
  };
  for (const [name, call] of Object.entries(calls)) FS[name] = forEngine(call);
  terminals.forEach((tty, fd) => (FS.streams[fd] = { fd, tty, path: "", position: 0, file: fd ? undefined : 0 }));

  return {
    link: asErrno(/** @type {(a: string, b: string) => void} */ (path, name) => fs.linkSync(real(path), real(name))),
    lock: asErrno((/** @type {number} */ fd) => {
      /** @type {Stream} */
      const stream = FS.streams[fd];
      stream.locked = lock(real(stream.path));
      if (stream.locked) return;
      // The engine counts each try as a millisecond, but cannot sleep.
      stream.nextTry = (stream.nextTry ?? Date.now()) + 1;
      sleep(stream.nextTry - Date.now());
      throw problem("EAGAIN");
    }),
  };
}
