; Reading and writing blocks on tape.
