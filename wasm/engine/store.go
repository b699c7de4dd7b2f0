//go:build js && wasm

package main

import (
	"context"
	"errors"
	"syscall/js"

	"github.com/hack-pad/go-indexeddb/idb"
)

// docs/formats.md describes what is stored.
const (
	databaseName    = "brickshark"
	databaseVersion = 1
	gameDataStore   = "gameData"
)

// indexedDB is a userdata.Store. It connects for each use, so that it never holds up another tab's upgrade.
type indexedDB struct{}

func (indexedDB) with(mode idb.TransactionMode, use func(context.Context, *idb.ObjectStore) error) error {
	global := js.Global().Get("indexedDB")
	if !global.Truthy() {
		return errors.New("it has no IndexedDB")
	}
	ctx := context.Background()
	factory, _ := idb.WrapFactory(global) // never fails
	opening, err := factory.Open(ctx, databaseName, databaseVersion, func(db *idb.Database, _, _ uint) error {
		_, err := db.CreateObjectStore(gameDataStore, idb.ObjectStoreOptions{})
		return err
	})
	if err != nil {
		return err
	}
	db, err := opening.Await(ctx)
	if err != nil {
		return err
	}
	defer db.Close()
	transaction, err := db.Transaction(mode, gameDataStore)
	if err != nil {
		return err
	}
	store, err := transaction.ObjectStore(gameDataStore)
	if err != nil {
		return err
	}
	if err := use(ctx, store); err != nil || mode == idb.TransactionReadOnly {
		return err
	}
	return transaction.Await(ctx)
}

func (db indexedDB) Get(key string) (text string, err error) {
	err = db.with(idb.TransactionReadOnly, func(ctx context.Context, store *idb.ObjectStore) error {
		request, err := store.Get(js.ValueOf(key))
		if err != nil {
			return err
		}
		value, err := request.Await(ctx)
		if value.Type() == js.TypeString {
			text = value.String()
		}
		return err
	})
	return text, err
}

func (db indexedDB) Put(key, text string) error {
	return db.with(idb.TransactionReadWrite, func(_ context.Context, store *idb.ObjectStore) error {
		_, err := store.PutKey(js.ValueOf(key), js.ValueOf(text))
		return err
	})
}

func (db indexedDB) Clear() error {
	return db.with(idb.TransactionReadWrite, func(_ context.Context, store *idb.ObjectStore) error {
		_, err := store.Clear()
		return err
	})
}
