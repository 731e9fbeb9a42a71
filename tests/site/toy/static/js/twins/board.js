/** The test game’s board. */
export {};
