package dev.stormfold.core.input;

/** What a file's header says, and how many bytes come before its first row. */
record Header(Layout layout, int length) {}
