import type { Printed } from "../../../model/intent";

export function print(): Printed {
  return { refused: "Python code cannot be edited yet." };
}
