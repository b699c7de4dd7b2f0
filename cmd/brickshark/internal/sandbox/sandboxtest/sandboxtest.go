// Package sandboxtest has what stand-in server programs need.
package sandboxtest

// Schema is the tables and columns that a sandbox fills.
const Schema = `
	CREATE TABLE accounts (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, password TEXT NOT NULL, gm_level INT);
	CREATE TABLE charinfo (id INT PRIMARY KEY, account_id INT NOT NULL, name TEXT NOT NULL UNIQUE,
		pending_name TEXT NOT NULL, needs_rename INT, prop_clone_id INT UNIQUE, last_login INT);
	CREATE TABLE charxml (id INT PRIMARY KEY, xml_data TEXT NOT NULL);
	CREATE TABLE object_id_tracker (last_object_id INT PRIMARY KEY)`
