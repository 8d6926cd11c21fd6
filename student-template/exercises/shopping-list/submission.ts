// Write your program here.
throw new Error("not implemented");
