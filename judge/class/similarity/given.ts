import { readDescription } from "../../spec/description.ts";
import { writeStub } from "../../template/stub.ts";
import type { Exercise } from "../gradebook/exercises.ts";

/** The code that every student gets: the stub in both of its forms, and the provided modules. */
export function givenCode({ path, plan }: Exercise): Record<string, string>[] {
  const { text: description } = readDescription(path);
  const stubs = [false, true].map((exits) => writeStub(path, plan, description, { language: "en", exits }));
  const provided = Object.entries(plan.beside?.files ?? {}).filter(([file]) => plan.beside?.provided.includes(file));
  return [...stubs.map(({ name, text }) => ({ [name]: text })), ...provided.map(([file, text]) => ({ [file]: text }))];
}
