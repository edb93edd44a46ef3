// The files that a packing puzzle can become.

import { answerOffer, pictureOffers } from "../ui/downloads.js";

export function offersFor(draft, complete) {
  const barred = !draft.solution && !complete && "Solve the puzzle first";
  const answered = !barred || draft.refuted || draft.best_cover;
  return [
    { title: "Puzzle", about: "For this page and the command line", endings: [".toml", ".json"] },
    ...pictureOffers(barred),
    {
      title: "Sheet to print",
      about: "The board and the pieces, to cut out",
      endings: [".svg", ".png"],
      style: "sheet",
      measures: ["cell_mm"],
    },
    {
      title: "3D print",
      about: "Every piece as a solid",
      endings: [".stl"],
      measures: ["cell_mm", "clearance"],
    },
    { title: "Spreadsheet", about: "A piece's name in each cell", endings: [".csv"], barred },
    answerOffer(!answered && barred),
    {
      title: "For other solvers",
      about: "BurrTools, and Knuth's exact cover programs",
      endings: [".xmpuzzle", ".dlx"],
    },
  ];
}
