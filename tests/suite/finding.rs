//! Finding games, exercises and variations in a finished book.
