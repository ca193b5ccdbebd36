// The only part that runs anything.

if ("HTMLDialogElement" in window) addExplorer();
foldRotn();
foldSolutions();
addSearch();
offerPlayers();
landOnMatch();
landOnMove();
keepPlace();
offerPlace();
