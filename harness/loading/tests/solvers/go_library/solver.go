// A plugin in Go: go build -buildmode=c-shared, with truce's headers in CGO_CFLAGS.
package main

/*
#include <truce/plugin.h>

// Go cannot call a pointer to a C function.
static inline void submit(const truce_host *host, const truce_piece *pieces, uint32_t count) {
  host->submit(host, pieces, count);
}
*/
import "C"

import (
	"runtime"
	"time"
)

//export solve
func solve(task *C.truce_task, host *C.truce_host) C.int32_t {
	boards := make(chan []C.truce_piece)
	go func() {
		time.Sleep(time.Millisecond)
		runtime.GC()
		boards <- []C.truce_piece{{0, 0, 0}, {task.n - 1, 1, 1}}
	}()
	board := <-boards
	C.submit(host, &board[0], C.uint32_t(len(board)))
	return 0
}

func main() {}
