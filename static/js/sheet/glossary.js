/**
 * Office words to replace the site's card-game words, which each language writes for itself.
 * disguise.js applies them. If tests/languages/test_office_words.py finds a message that would
 * reveal the game, add an entry here.
 */

import { CARDS, nameOf } from "../game/cards.js";
import { pgettext } from "../lib/i18n.js";
import { codeOf } from "./cells.js";
import { rewordBy } from "./reword.js";

export const inOfficeWords = rewordBy([
  "♣ = C | ♦ = D | ♥ = H | ♠ = S", // codes are the same in every language
  "PySolFC = PS | PySol = PS | lonelybot = LB", // and so are these programs' names
  ...CARDS.map((card) =>
    // Translators: The "office words" messages are a glossary, which disguises the site as a
    // spreadsheet. An entry is "what the site says = what is shown", and "|" separates entries.
    // Do not translate word for word: list every form that your translation uses, in any number.
    // The longest match wins, whatever its capitals. Here, "8 of clubs" becomes "8C".
    pgettext("office words", "%(name)s = %(code)s | the %(name)s = %(code)s", {
      name: nameOf(card),
      code: codeOf(card),
    }),
  ),

  // Whole messages, where word for word would read badly.
  pgettext("office words", "has nowhere to go = has no valid destination"),
  pgettext("office words", "cannot go to its foundation = is not the next value for Paid"),
  pgettext("office words", "cannot go to column = is out of sequence for Unit"),
  pgettext("office words", "does not go on = is out of sequence after"),
  pgettext(
    "office words",
    "is covered, so it cannot go to a foundation = is not last in its unit, so it cannot go to Paid",
  ),
  pgettext(
    "office words",
    "is not the next card on its foundation = is not the next value for Paid",
  ),
  pgettext("office words", "is already on its foundation = is already in Paid"),
  pgettext(
    "office words",
    "only a King goes to an empty column = an empty unit must start with a K value",
  ),
  pgettext("office words", "there are no recycles left = Backlog cannot be refreshed again"),
  pgettext("office words", "there are no cards left to draw = Backlog is empty"),
  pgettext(
    "office words",
    "no useful moves are left: this game is lost = no valid entries remain: this sheet cannot be reconciled",
  ),
  pgettext(
    "office words",
    "there is no way to win from here = Solver could not find a feasible solution",
  ),
  pgettext("office words", "the solver is unsure here = Solver did not converge"),
  pgettext("office words", "sees no useful move = found no useful step"),
  pgettext("office words", "this move is its best guess = the marked cell is its best estimate"),
  pgettext(
    "office words",
    "every card can go home from here = the remaining values can be filled in automatically",
  ),
  pgettext("office words", "you won! = Reconciliation complete"),
  pgettext("office words", "you won the race! = you came first"),
  pgettext("office words", "game over = sheet closed | this game is over = this sheet is closed"),
  pgettext("office words", "end this game = close this sheet"),
  pgettext(
    "office words",
    "give up = close sheet | give up this game = close this sheet | yes, give up = yes, close",
  ),
  pgettext("office words", "show me how it is won = show the solution"),
  pgettext("office words", "when the game is over = when the sheet is closed"),
  pgettext("office words", "you can play on = you can keep working | play on = keep working"),
  pgettext(
    "office words",
    "this ends the game on the table = the current sheet will be closed unfinished",
  ),
  pgettext("office words", "resign? = close this sheet? | yes, resign = yes, close"),
  pgettext(
    "office words",
    "a fresh shuffle. Not every one can be won = unchecked data. It may not reconcile",
  ),
  pgettext("office words", "can you beat this? = can you improve on this?"),
  pgettext("office words", "take the challenge = accept the request"),
  pgettext("office words", "challenge a friend = share with a colleague"),
  pgettext("office words", "race this game = compare with this sheet"),
  pgettext(
    "office words",
    "race the recording of that game, on the same cards = work through the same data, and compare",
  ),
  pgettext("office words", "the first to finish wins = progress is shared"),
  pgettext("office words", "of about your strength = of a similar grade"),
  pgettext("office words", "an unrated race against = an ungraded session with"),
  pgettext("office words", "races against = sessions with"),
  pgettext("office words", "minutes against = minutes with | or against = or with"),
  pgettext("office words", "race against = session with"),
  pgettext("office words", "nobody is on this board yet. The top spot is free = no rows yet"),
  pgettext("office words", "get ready = opening the sheet"),
  pgettext("office words", "gave it away = broke it | gave the win away = broke the balance"),
  pgettext("office words", "a tie = equal totals"),
  pgettext("office words", "we dropped the deck = server error | misdeal = bad request"),
  pgettext("office words", "click or tap = click | along, unranked = along as drafts"),
  pgettext("office words", "read the board = read the sheet | spreadsheet = sheet"),
  pgettext("office words", "practise this deal = work on a copy"),
  pgettext("office words", "play the deal as often = open a copy as often"),
  pgettext("office words", "race their game = compare with their sheet"),
  pgettext("office words", "race the recording = compare with the saved copy"),
  pgettext("office words", "challenge back = send one back | login attempts = logins"),
  pgettext("office words", "beat you = finished ahead of you | lost to = finished behind"),

  // Cards and piles. The piles' words must match the sheet's headings.
  pgettext("office words", "card = value | cards = values | cards turned = values fetched"),
  pgettext("office words", "turned from = fetched from | cannot turn = cannot be fetched"),
  pgettext("office words", "face down = hidden | face-down = hidden | face up = visible"),
  pgettext("office words", "face-up = visible | down = pending"),
  pgettext("office words", "ace = A | aces = A values | jack = J | queen = Q | king = K"),
  pgettext("office words", "kings = K values | a King = a K value"),
  pgettext("office words", "clubs foundation = Paid C | of clubs = C | diamonds = D | hearts = H"),
  pgettext("office words", "spades = S"),
  pgettext("office words", "suit = category | suits = categories"),
  pgettext("office words", "deck = source list | decks = source lists | shuffle = random order"),
  pgettext("office words", "shuffled = reordered"),
  pgettext("office words", "stock = Backlog | the stock = Backlog"),
  pgettext("office words", "turning the stock = fetching from Backlog"),
  pgettext("office words", "waste = Open | the waste = Open | a waste card = an Open value"),
  pgettext("office words", "foundation = Paid cell | foundations = Paid cells"),
  pgettext("office words", "the foundations = Paid | its foundation = Paid"),
  pgettext("office words", "column = unit | columns = units | tableau = units | pile = range"),
  pgettext("office words", "piles = ranges"),
  pgettext("office words", "home = paid | go home = be paid | sent home = paid | brought = has"),
  pgettext("office words", "you brought = you have"),
  pgettext("office words", "felt = theme | the table = the main view"),
  pgettext("office words", "at the table = in the main view"),

  // Playing.
  pgettext("office words", "Klondike = Forecast | solitaire = workbook"),
  pgettext("office words", "Klondike solitaire = Forecast"),
  pgettext("office words", "Green Felt = GF | Solvitaire = SV"),
  pgettext("office words", "game = sheet | games = sheets | solo = personal"),
  pgettext("office words", "marathon = open-ended | Vegas = Cash"),
  pgettext("office words", "deal = import | deals = imports | a deal = an import"),
  pgettext("office words", "dealt = imported | dealing = import"),
  pgettext("office words", "draw = fetch | draws = fetches | drawn = fetched | drew = fetched"),
  pgettext("office words", "drawing = fetching"),
  pgettext("office words", "recycle = refresh | recycles = refreshes | recycled = refreshed"),
  pgettext("office words", "recycling = refreshing"),
  pgettext("office words", "moves = steps | a move = a step | this move = this step"),
  pgettext("office words", "that move = that step"),
  pgettext("office words", "move ago = step ago | 1 move = 1 step | until move = until step"),
  pgettext("office words", "after move = after step"),
  pgettext("office words", "play = edit | plays = enters | played = edited | playing = working"),
  pgettext("office words", "in play = in progress"),
  pgettext("office words", "play this deal = open this import | play the deal = open the import"),
  pgettext("office words", "how to play = how to edit"),
  pgettext("office words", "hint = suggestion | hints = suggestions | peek = preview"),
  pgettext("office words", "peeks = previews | tap = click"),
  pgettext("office words", "resign = withdraw | resigns = withdraws | resigned = withdrew"),
  pgettext("office words", "resigning = withdrawing"),
  pgettext("office words", "practice = scratch copy | practise = redo | practising = the copy"),
  pgettext("office words", "practice ones = scratch copies"),
  pgettext("office words", "easy = simple | hard = complex | difficulty = complexity"),
  pgettext("office words", "lucky = arbitrary"),

  // The coach.
  pgettext("office words", "coach = auditor | mistake = error | mistakes = errors"),
  pgettext("office words", "a mistake = an error | practise my mistakes = rework my errors"),
  pgettext("office words", "chance to win = confidence | chance = confidence"),
  pgettext("office words", "coach wins = auditor reconciles | still wins = still reconciles"),
  pgettext("office words", "bad luck = bad data | luck = the data"),
  pgettext("office words", "winning move = solved step | better move = better step"),
  pgettext(
    "office words",
    "turn over a card = reveal a value | turns over a card = reveals a value",
  ),
  pgettext("office words", "turned over = revealed | accuracy and wins = accuracy and results"),
  pgettext("office words", "better play = better work | no play = no work | send home = pay"),
  pgettext("office words", "send one home = pay one | can still score = can still be paid"),

  // Puzzles.
  pgettext("office words", "puzzle = exercise | puzzles = exercises | a puzzle = an exercise"),
  pgettext("office words", "a Klondike puzzle = an exercise | Klondike puzzle = exercise"),
  pgettext(
    "office words",
    "an ending = a closing | the obvious play loses = the obvious step fails",
  ),

  // Lessons.
  pgettext(
    "office words",
    "lesson = tutorial | lessons = tutorials | go down = descend | pile up = gather",
  ),
  pgettext(
    "office words",
    "send it home = pay it | send all these cards home = pay all these values",
  ),

  // Results.
  pgettext("office words", "win rate = success rate"),
  pgettext("office words", "win = reconcile | wins = comes first | won = reconciled"),
  pgettext("office words", "winning = reconciling"),
  pgettext("office words", "a win = a reconciliation | the win = the balance"),
  pgettext("office words", "ranked win = filed sheet | win scores = sheet totals"),
  pgettext("office words", "winner = first to finish | winners = those who finish"),
  pgettext("office words", "winning line = solution"),
  pgettext("office words", "winnable = verified | unwinnable = infeasible | beat = outdid"),
  pgettext("office words", "beats = outdoes"),
  pgettext("office words", "lost = unreconciled | lose = block | loses = blocks"),
  pgettext("office words", "loss = shortfall | losses = shortfalls"),
  pgettext("office words", "was lost = was broken | lost password = forgotten password"),
  pgettext("office words", "connection lost = connection dropped | lose your = forget your"),
  pgettext("office words", "score = total | scores = totals | scored = totalled"),
  pgettext("office words", "scoring = costing | high score = high total"),
  pgettext("office words", "points = credits | pts = cr | streak = run | streaks = runs"),
  pgettext("office words", "rank = position | ranks = positions | rank by = are sorted by"),
  pgettext("office words", "ranking = filing"),
  pgettext("office words", "ranked = filed | unranked = draft | unranks = marks as draft"),
  pgettext("office words", "ranked by = sorted by"),
  pgettext("office words", "rating = grade | ratings = grades | rated = graded"),
  pgettext("office words", "unrated = ungraded | an unrated = an ungraded"),
  pgettext("office words", "leaderboard = summary | leaderboards = summary | leaders = top totals"),
  pgettext("office words", "leader = top total"),
  pgettext("office words", "board = summary | boards = summaries"),
  pgettext("office words", "the boards open = the sheets open | your board = your sheet"),
  pgettext("office words", "replay = change log | replays = change logs | replayed = from its log"),
  pgettext("office words", "recording = saved copy | recordings = saved copies"),

  // The daily, races and people.
  pgettext("office words", "daily = day book | dailies = day books | daily challenge = day book"),
  pgettext("office words", "ladder = appraisal | a ladder = an appraisal"),
  pgettext("office words", "grandmaster = principal"),
  pgettext("office words", "daily practice = day book copy"),
  pgettext("office words", "attempt = submission | attempts = submissions"),
  pgettext("office words", "an attempt = a submission"),
  pgettext("office words", "challenge = request | challenges = requests | challenged = invited"),
  pgettext("office words", "challenger = sender"),
  pgettext("office words", "race = session | races = sessions | racing = in session"),
  pgettext("office words", "raced = compared | to race = to work"),
  pgettext("office words", "racer = participant | racers = participants | rematch = follow-up"),
  pgettext("office words", "rematches = follow-ups"),
  pgettext("office words", "quick match = quick session | quick matches = quick sessions"),
  pgettext("office words", "lobby = waiting area"),
  pgettext("office words", "room = workspace | rooms = workspaces | seat = place | seats = places"),
  pgettext("office words", "v = and | , against = , with | tied for place = joint position"),
  pgettext("office words", "player = user | players = users | rival = colleague"),
  pgettext("office words", "rivals = colleagues"),
  pgettext("office words", "opponent = colleague | opponents = colleagues"),
  pgettext("office words", "an opponent = a colleague"),
  pgettext("office words", "friend = colleague | friends = colleagues | stranger = colleague"),
  pgettext("office words", "club = group | clubs = groups"),
  pgettext("office words", "tournament = workshop | tournaments = workshops"),
  pgettext("office words", "league = programme | leagues = programmes"),
  pgettext("office words", "round = stage | rounds = stages | standings = totals"),
  pgettext("office words", "play round = open stage"),
  pgettext("office words", "entrant = participant | entrants = participants"),
  pgettext("office words", "head to head = comparison | fastest win = fastest finish"),
  pgettext("office words", "the winner's = the first | winner gets = first gets"),
  pgettext("office words", "past winners = past results | circle of friends = team"),
  pgettext("office words", "trophy = milestone | trophies = milestones"),
  pgettext("office words", "medal = certificate | medals = certificates"),
  pgettext("office words", "bot = macro | bots = macros"),
  pgettext(
    "office words",
    "👋 = Hello | 👍 = Agreed | 😮 = Noted | 😅 = My mistake | 🤝 = Thank you",
  ),
]);
