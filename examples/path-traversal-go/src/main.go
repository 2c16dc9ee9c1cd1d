// Serves product manuals. Deliberately vulnerable: an example only.
package main

import (
	"log"
	"net/http"
	"os"
	"path/filepath"
)

func manual(w http.ResponseWriter, r *http.Request) {
	name := r.URL.Query().Get("name")
	text, err := os.ReadFile(filepath.Join("manuals", name))
	if err != nil {
		http.NotFound(w, r)
		return
	}
	w.Write(text)
}

func main() {
	http.HandleFunc("/manual", manual)
	log.Fatal(http.ListenAndServe("127.0.0.1:8000", nil))
}
