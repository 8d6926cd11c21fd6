import type { Words } from "../../messages/report.ts";
import type { Annotation, Audience, Cause, ItemResult, Result, StepResult, TabResult } from "../../model/result.ts";
import type { Standing } from "../standing.ts";

/** All that a renderer gets of a result: what its audience may see, harmless and of bounded size. */
export interface View extends Omit<Result, "annotations" | "sources" | "tabs" | "reveal"> {
  words: Words;
  /** The gravest first, and among those the causes. */
  annotations: AnnotationView[];
  /** Empty unless the renderer asks for them. */
  listings: Listing[];
  codeLeftOut: boolean;
  tabs: TabView[];
  standing?: Standing | undefined;
}

export interface AnnotationView extends Annotation {
  /** Only the first few have one. */
  frame?: string;
  /** A step has it too. */
  isCause?: boolean | undefined;
  /** It comes from an item, so backticks surround code. If it is an error, the item tells of it too. */
  isOfItem?: boolean | undefined;
}

export interface Listing {
  file: string;
  text: string;
}

export interface TabView extends TabResult {
  /** Hidden from this audience. */
  redacted: boolean;
  items: ItemView[];
  /** Says which items were left out for size. */
  note?: string;
}

export interface CauseView extends Cause {
  frame?: string | undefined;
}

export interface StepView extends StepResult {
  cause?: CauseView | undefined;
}

export interface ItemView extends Omit<ItemResult, "behaviour" | "example" | "annotations"> {
  steps: StepView[];
  /** Among the tab's items, from 1. */
  number: number;
}

export interface RenderOptions {
  audience: Audience;
  colour: boolean;
  /** The file or folder as the user typed it. */
  submissionPath?: string;
  /** Shown by `html` and `json`. */
  standing?: Standing | undefined;
  env?: Record<string, string | undefined>;
}

export interface Renderer {
  draw(view: View, options: RenderOptions): string;
  listsCode?: boolean;
}
