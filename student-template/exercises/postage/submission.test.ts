import { expect, test } from "vitest";
import { postage } from "./submission.ts";

test.todo("Write your tests here");
