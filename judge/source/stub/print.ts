/** A function or a method with a body that is still to be written. Each part is its text. */
export interface RoutineStub {
  /** What stands before `async`, such as `export ` or `static `. */
  modifiers?: string;
  isAsync?: boolean | undefined;
  isGenerator?: boolean | undefined;
  /** With `get ` or `set ` for an accessor. */
  name: string;
  typeParameters?: string;
  parameters: string;
  returns?: string | undefined;
  /** Absent for an overload or an abstract method. */
  body: string[] | undefined;
}

const indent = (lines: string[]): string[] => lines.map((line) => line && `  ${line}`);

export function printFunction(stub: RoutineStub): string[] {
  return printRoutine(stub, `function${stub.isGenerator ? "*" : ""} `);
}

export function printMethod(stub: RoutineStub): string[] {
  return printRoutine(stub, stub.isGenerator ? "*" : "");
}

function printRoutine(stub: RoutineStub, keyword: string): string[] {
  const { modifiers = "", isAsync, name, typeParameters = "", parameters, returns, body } = stub;
  const head = `${modifiers}${isAsync ? "async " : ""}${keyword}${name}${typeParameters}(${parameters})`;
  const signature = returns ? `${head}: ${returns}` : head;
  return body ? [`${signature} {`, ...indent(body), "}"] : [`${signature};`];
}

/** `head` is all that stands before the brace. */
export function printClass(head: string, members: string[][]): string[] {
  const body = members
    .filter((lines) => lines.length > 0)
    .flatMap((lines, index) => (index > 0 && lines.length > 1 ? ["", ...lines] : lines));
  return [`${head} {`, ...indent(body), "}"];
}

export function printModule(blocks: string[][]): string {
  return `${blocks.map((lines) => lines.join("\n")).join("\n\n")}\n`;
}
