// Package sandboxtest has what stand-in server programs need.
package sandboxtest

// Schema is tables and columns that a sandbox fills.
const Schema = `
	CREATE TABLE accounts (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, password TEXT NOT NULL, gm_level INT);
	CREATE TABLE charinfo (id INT PRIMARY KEY, account_id INT NOT NULL, name TEXT NOT NULL UNIQUE,
		pending_name TEXT NOT NULL, needs_rename INT, prop_clone_id INT UNIQUE, last_login INT);
	CREATE TABLE charxml (id INT PRIMARY KEY, xml_data TEXT NOT NULL);
	CREATE TABLE friends (player_id INT, friend_id INT, best_friend INT);
	CREATE TABLE mail (id INTEGER PRIMARY KEY, sender_id INT, receiver_id INT, time_sent INT, body TEXT);
	CREATE TABLE properties (id INT PRIMARY KEY, owner_id INT, clone_id INT, zone_id INT, name TEXT);
	CREATE TABLE properties_contents (id INT PRIMARY KEY, property_id INT, ugc_id INT, lot INT, x DOUBLE);
	CREATE TABLE ugc (id INT PRIMARY KEY, account_id INT NOT NULL, character_id INT, lxfml BLOB);
	CREATE TABLE object_id_tracker (last_object_id INT PRIMARY KEY)`
