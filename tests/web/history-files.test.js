import assert from "node:assert/strict";
import { test } from "node:test";
import { toCsTimer } from "../../web/public/js/formats/cstimer.js";
import { FileError } from "../../web/public/js/formats/csv.js";
import { DateOrderError } from "../../web/public/js/formats/dates.js";
import { readHistoryFile } from "../../web/public/js/formats/history-file.js";
import { toCsv } from "../../web/public/js/formats/own-csv.js";
import { withoutBoards } from "../../web/public/js/practice/database.js";
import { planImport } from "../../web/public/js/practice/importing.js";
import { solveEntry } from "../../web/public/js/practice/solve.js";

// A zone that is not UTC shows a date that is read in the wrong one.
process.env.TZ = "America/Sao_Paulo";

const BOARD = "1 2 3/0 5 6/4 7 8";
const SCRAMBLED = "1 2 3 4/9 5 6 7/10 0 11 8/13 14 15 12";
const PLAN = { size: "3x3", mode: "single", shuffle: "uniform" };
const AT = Date.parse("2026-03-01T21:04:11.250Z");
const MAIN = [{ id: "main", name: "" }];

const entry = (more, boards = [{ board: BOARD, solution: "ULL", at: [0, 300, 500] }]) =>
  solveEntry(
    { ...PLAN, session: "main", ended_at: AT, time_ms: 500, move_count: 3, ...more },
    boards,
  );

const CSTIMER_EXPORT = JSON.stringify({
  session1: [
    [[0, 12_504], "D2 R3 U L", "", 1_772_399_051],
    [[2000, 9870], "D3 R3", 'slip; "ouch"', 1_772_399_100],
    [[-1, 62_010], "R3 D", "", 1_772_399_200],
  ],
  session2: [[[0, 8000], "R U R' F2", "", 1_772_399_300]],
  session3: [],
  properties: {
    sessionData: '{"1":{"name":"15","opt":{"scrType":"15prp"}},"2":{"name":2,"opt":{}}}',
  },
});
const CSTIMER_CSV = [
  "No.;Time;Comment;Scramble;Date;P.1",
  "1;12.50;;D2 R3 U L;2026-03-01 18:04:11;12.50",
  '2;11.87+;"slip; ""ouch""";D3 R3;2026-03-01 18:05:00;9.87',
  "3;DNF(1:02.01);;R3 D;2026-03-01 18:06:40;1:02.01",
].join("\r\n");
const FIRST_CSV =
  "date,size,mode,shuffle,seconds,moves,tps,counted\r\n" +
  "2026-03-01T21:04:11.250Z,4x4,single,uniform,12.500,50,4.000,true\r\n" +
  "2026-03-01T21:05:11.000Z,4x4,relay,walk:20,61.250,1234,20.147,false\r\n";

const read = (text, order) => readHistoryFile(text, order).found;
const solvesOf = (text, order) => read(text, order).map(({ solve }) => solve);

/** The entries that each file adds, when they are imported one after another. */
function importAll(texts, kept = []) {
  const [solves, sessions] = [kept.map(withoutBoards), [...MAIN]];
  return texts.map((text) => {
    const added = planImport(read(text, "month"), solves, sessions, "main");
    solves.push(...added.solves.map(withoutBoards));
    sessions.push(...added.sessions.map(({ id, session }) => ({ id, ...session })));
    return [...added.sessions, ...added.solves];
  });
}

function assertRefused(text, phrase) {
  const namesCause = (error) => error instanceof FileError && error.message.includes(phrase);
  assert.throws(() => readHistoryFile(text), namesCause, phrase);
}

test("our CSV has a row a solve, and users' text stays text", () => {
  assert.deepEqual(toCsv([entry({ comment: '+1, "nice"' })], "=SUM(A1)").split("\r\n"), [
    "\uFEFFdate,size,mode,shuffle,seconds,moves,tps,counted,session,result,memo_seconds,optimal," +
      "comment,scramble,boards,solutions,move_times",
    "2026-03-01T21:04:11.250Z,3x3,single,uniform,0.500,3,6.000,true,'=SUM(A1),solved,,," +
      `"'+1, ""nice""",,${BOARD},UL2,0+300+200`,
    "",
  ]);
});

test("every kind of solve comes back whole from our CSV", () => {
  const relay = [...entry().boards, { board: "1 2/0 3", solution: "L", at: [900] }];
  const givenUp = [
    { ...relay[0], solution: "U", at: [0] },
    { ...relay[1], solution: "", at: [] },
  ];
  const all = [
    entry({ mode: "relay", time_ms: 900, move_count: 4 }, relay),
    entry({ mode: "relay", time_ms: 70_000, move_count: 1, dnf: true }, givenUp),
    entry({ mode: "blindfold", memo_ms: 0, excluded: true }),
    entry({ mode: "fewest", optimal: 3, shuffle: "pasted" }),
    entry({ time_ms: 0, move_count: 1000 }, []),
    entry(
      { move_count: null, time_ms: 2500, penalty_ms: 2000, comment: "'=a\nb", scramble: "R2 D" },
      [{ board: BOARD, solution: "", at: [] }],
    ),
  ];
  const found = read(toCsv(all, "-Zoë; 月").slice(1));
  assert.deepEqual(
    found.map(({ solve, boards, sessionName }) => [
      { ...solve, session: "main" },
      boards,
      sessionName,
    ]),
    all.map(({ solve, boards }) => [solve, boards, "-Zoë; 月"]),
  );
});

test("the first release's CSV reads the same after a spreadsheet has saved it", () => {
  const expected = [
    {
      size: "4x4",
      mode: "single",
      shuffle: "uniform",
      ended_at: AT,
      time_ms: 12_500,
      move_count: 50,
    },
    {
      size: "4x4",
      mode: "relay",
      shuffle: "walk:20",
      ended_at: AT + 59_750,
      time_ms: 61_250,
      move_count: 1234,
      excluded: true,
    },
  ];
  const semicolons = FIRST_CSV.replaceAll(",", ";");
  const eachLine = (change) => FIRST_CSV.replace(/[^\r\n]+/g, change);
  const saved = {
    clean: FIRST_CSV,
    "short numbers": FIRST_CSV.replace("12.500", "12.5")
      .replace("true", "TRUE")
      .replace("1234", '"1,234"'),
    "decimal commas": semicolons.replace(/;(\d+)\.(\d+)/g, ";$1,$2").replace("false", "FALSO"),
    tabs: FIRST_CSV.replaceAll(",", "\t").replaceAll("\r\n", "\r"),
    "all quoted": eachLine((line) => `"${line.replaceAll(",", '","')}"`),
    "a line a cell": eachLine((line) => `"${line}";;`),
    "a title and empty rows": `sep=;\nMy times;;\n;;;\n${semicolons};;;;\n\n`,
    "other columns first": eachLine((line) => `,note,${line}`).replace("date", " Date "),
    "local dates": FIRST_CSV.replace("2026-03-01T21:04:11.250Z", "2026/3/1 6:04:11.25 PM"),
    "month names": FIRST_CSV.replace("2026-03-01T21:04:11.250Z", "1-Mar-26 18:04:11.25").replace(
      "2026-03-01T21:05:11.000Z",
      '"March 1, 2026 18:05:11"',
    ),
    "another zone": FIRST_CSV.replace("21:04:11.250Z", "23:34:11.250+02:30"),
  };
  for (const [name, text] of Object.entries(saved))
    assert.deepEqual(solvesOf(text), expected, name);
});

test("a number may have separators for its thousands, or an exponent", () => {
  for (const seconds of ["1,261.25", "1.261,25", "1\u00A0261,25", "1.26125E+03", "21:01.25"]) {
    assert.equal(solvesOf(FIRST_CSV.replace("61.250", `"${seconds}"`))[1].time_ms, 1_261_250);
  }
});

test("a date with two readings is asked about, unless another row settles it", () => {
  const dated = (first, second) =>
    FIRST_CSV.replace(/2026\S+?Z/, first).replace(/2026-\S+?Z/, second);
  const dayOf = (text, order) => new Date(solvesOf(text, order)[0].ended_at).toDateString();
  const open = dated("01/03/2026 18:04", "02/03/2026 18:04");
  assert.throws(() => readHistoryFile(open), DateOrderError);
  assert.deepEqual(
    [dayOf(open, "day"), dayOf(open, "month")],
    ["Sun Mar 01 2026", "Sat Jan 03 2026"],
  );
  assert.equal(dayOf(dated("01.03.26 18:04", "13.03.26 18:04")), "Sun Mar 01 2026");
  assert.equal(dayOf(dated("1/3/2026 18:04", "1/13/2026 18:04")), "Sat Jan 03 2026");
  assert.equal(solvesOf(dated("46082.75", "46082"))[0].ended_at, Date.parse("2026-03-01T21:00Z"));
});

test("a fault names its row, its column and its value", () => {
  const whole = toCsv([entry()], "");
  for (const [text, phrase] of [
    [FIRST_CSV.replace("61.250", "soon"), "row 3 has “soon” in the column “seconds”"],
    [FIRST_CSV.replace("61.250", ""), "row 3 has nothing in the column “seconds”"],
    [FIRST_CSV.replace("03-01", "02-30"), "column “date”"],
    [FIRST_CSV.replace("4x4", "44"), "column “size”"],
    [FIRST_CSV.replace("relay", "=1"), "column “mode”"],
    [FIRST_CSV.replace("true", "perhaps"), "column “counted”"],
    [FIRST_CSV.replace("12.500,50,4.000", "12500,50,4000"), "dropped their decimal point"],
    [FIRST_CSV.split("\n")[0], "no solves"],
    [whole.replace("UL2", "ULR"), "do not fit its board"],
    [whole.replace("0+300+200", "500"), "column “move_times”"],
    [whole.replace("4 7 8", "4 8 7"), "column “boards”"],
    [CSTIMER_CSV.replace("D3 R3", "R U R'"), "row 3 has “R U R'” in the column “scramble”"],
    [CSTIMER_CSV.replace(/D2 R3 U L|D3 R3|R3 D/g, "F2 R U"), "no scrambles of a sliding puzzle"],
    [CSTIMER_EXPORT.slice(0, -9), "cut short"],
    [CSTIMER_EXPORT.replace("9870", '"x"'), "solve 2 of “15”"],
    [CSTIMER_EXPORT.replace("15prp", "333"), "no scrambles of a sliding puzzle"],
  ]) {
    assertRefused(text, phrase);
  }
  for (const text of ["", BOARD, "PK\u0003\u0004", "[1, 2]"])
    assert.equal(readHistoryFile(text), null);
});

test("csTimer's export gives its sliding sessions, with boards, penalties and comments", () => {
  const { found, otherPuzzles } = readHistoryFile(CSTIMER_EXPORT);
  const facts = found.map(({ solve }) => [
    solve.time_ms,
    solve.penalty_ms,
    solve.dnf,
    solve.comment,
  ]);
  assert.deepEqual(facts, [
    [12_504, undefined, undefined, undefined],
    [11_870, 2000, undefined, 'slip; "ouch"'],
    [62_010, undefined, true, undefined],
  ]);
  const [{ sessionName, solve, boards }] = found;
  assert.deepEqual([sessionName, otherPuzzles, boards[0].board], ["15", 1, SCRAMBLED]);
  assert.deepEqual(
    [solve.size, solve.ended_at, solve.move_count],
    ["4x4", 1_772_399_063_504, null],
  );

  const file = JSON.parse(CSTIMER_EXPORT);
  const older = {
    session1: JSON.stringify(file.session1),
    properties: JSON.stringify({ sessionData: '{"1":{"name":"15","scr":"15prp"}}' }),
  };
  assert.deepEqual(read(JSON.stringify(older, null, 2)), found);
});

test("csTimer's CSV gives the same solves, to the hundredth", () => {
  const expected = solvesOf(CSTIMER_EXPORT.replace("12504", "12500"));
  assert.deepEqual(solvesOf(CSTIMER_CSV), expected);
  const commas = CSTIMER_CSV.replace(/;(?! "")/g, ",").replace("12.50", "12.5");
  assert.deepEqual(solvesOf(commas), expected);
});

test("importing again adds nothing, in whichever form the solves come back", () => {
  const resaved = CSTIMER_CSV.replace(/2026-03-01 (\d+:\d+):\d+/g, "3/1/2026 $1").replace(
    "1:02.01",
    "01:02.0",
  );
  const [first, ...later] = importAll([CSTIMER_EXPORT, CSTIMER_EXPORT, CSTIMER_CSV, resaved]);
  assert.deepEqual([first.length, first[0].session, later], [4, { name: "15" }, [[], [], []]]);
  const solves = first.slice(1);
  assert.deepEqual(importAll([toCsv(solves, "Renamed")], solves), [[]]);

  const own = [entry(), entry({ ended_at: AT + 9000, time_ms: 800, move_count: 9 }, [])];
  assert.deepEqual(importAll([toCsv(own, ""), toCsTimer(own, PLAN, "Main")], own), [[], []]);
});

test("solves that only look alike all come in, under the same ids on every device", () => {
  const [header, row] = FIRST_CSV.split("\r\n");
  const rows = (count) => [header, ...Array(count).fill(row)].join("\n");
  const added = importAll([rows(2), rows(3)]);
  assert.deepEqual(
    added.map(({ length }) => length),
    [2, 1],
  );
  assert.equal(new Set(added.flat().map(({ id }) => id)).size, 3);
  assert.deepEqual(importAll([rows(3)])[0], added.flat());
  assert.equal(importAll([CSTIMER_CSV, CSTIMER_CSV.replace("D2 R3 U L", "D R3")])[1].length, 1);
});

test("an export for csTimer begins as its appending import needs", () => {
  const solves = [entry(), entry({ dnf: true, time_ms: 4000 }), entry({ excluded: true })];
  assert.equal(
    toCsTimer(solves, PLAN, "Mine"),
    '{"session1":[[[0,500],"R2 D","",1772399050],[[-1,4000],"","",1772399047]],"properties":' +
      '{"sessionData":"{\\"1\\":{\\"name\\":\\"Mine\\",\\"opt\\":{\\"scrType\\":\\"8prp\\"},\\"rank\\":1}}","sessionN":1}}',
  );
  assert.equal(read(toCsTimer(solves, PLAN, "Mine"))[0].boards[0].board, BOARD);
});
