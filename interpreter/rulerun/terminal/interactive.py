"""People at a keyboard, playing or watching."""

import re
from dataclasses import replace
from enum import Enum, auto
from pathlib import Path

from rich.console import Console
from rich.text import Text

from rulerun.api.state import play_of
from rulerun.bots.seats import DEFAULT_BOT
from rulerun.diagnostics.errors import IllegalMove, RecordError
from rulerun.diagnostics.phrases import inert, one_line, quoted
from rulerun.engine.legal import by_name
from rulerun.engine.moves import Move
from rulerun.model.deck import as_typed
from rulerun.narration.wording import CHOICE_LABELS
from rulerun.session.hints import reasons
from rulerun.session.session import Session, Viewer
from rulerun.session.telling import Telling
from rulerun.terminal.account import account_lines, result_lines
from rulerun.terminal.console import write
from rulerun.terminal.keyboard import Keyboard
from rulerun.terminal.menu import is_numbered, typed_form
from rulerun.terminal.pen import Pen
from rulerun.terminal.rulebook import rule_book
from rulerun.terminal.screen import Moment, Screen
from rulerun.terminal.trace import Tracer

_HELP = """\
To move, type the move: "play QS", or just "qs"; or its [number], if it has one.
Where moves take numbers of their own the list has none, and "3" is "bid 3".
Several cards are one move, in any order: "pass 2c 5h qs".
A row of cards has the top one on the right, and ?? is an unseen card.

  Enter        go on after a pause
  end          go on without pauses, to your next move or the end of the game
  hint         see a bot's best few moves in your place, and what each is worth
  moves        list every legal move
  cards [NAME] what is written on the cards, or on those with this in their names
  log          all that you have seen so far
  rules        the rules of this game
  undo         take back your last move (against bots)
  save [FILE]  save the game, now and after every move
  quit         stop, and save the game if you have begun it
  help         this page"""
_LONGEST_ACCOUNT = 10_000
_SHORT = {"?": "help", "h": "help", "q": "quit", "exit": "quit", "u": "undo", "card": "cards"}
_LABEL = re.compile(rf"(?<= )(?:{'|'.join(CHOICE_LABELS)}) +(?=\S)", re.IGNORECASE)


class _Answer(Enum):
    GO_ON = auto()
    CHANGED = auto()
    """A move was made or taken back."""
    ASK_AGAIN = auto()
    QUIT = auto()


class Interactive:
    def __init__(self, console: Console, session: Session, trace: bool = False) -> None:
        self.console, self.session = console, session
        self.keyboard = Keyboard(console, scrolling=trace)
        self.tracer = Tracer(session.rules, Pen.of(console)) if trace else None
        self.screen = Screen(console, session.rules, session.seats)
        self.common = session.people[0] if len(session.people) == 1 else None
        """Whose view it is when nobody is to move."""
        self.holder = self.common
        """Who has the keyboard."""
        self.hurrying = False
        self.note = Text('Type "help" for the commands.', "dim")

    def run(self) -> bool:
        """Returns False if they quit before the end."""
        with self.keyboard.taken_over():
            if not self._play():
                return False
        final = self._moment(self.common)
        result = self.screen.wrapped(result_lines(self.screen.pen, self.session))
        height = self.keyboard.height and self.keyboard.height - len(result)
        write(self.console, [*self.screen.lines(final, height), *result])
        return True

    def _play(self) -> bool:
        session = self.session
        while True:
            answer = _Answer.GO_ON
            if self.tracer:
                write(self.console, self.tracer.lines(session.log))
            if session.is_paused:
                answer = self._pause()
            elif session.is_over:
                session.save()
                return True
            elif session.is_formality and len(session.people) < 2:
                # At a shared keyboard all are asked, or being asked would show who could act.
                session.play_bot()
            elif session.to_move in session.people:
                answer = self._turn()
            else:
                self._await_bot()
            if answer == _Answer.QUIT:
                return False

    def _await_bot(self) -> None:
        seat = None if self.session.is_window else self.session.to_move

        def screen() -> list[Text]:
            moment = replace(self._moment(self.common), to_move=seat)
            who = "Waiting for any reply" if seat is None else f"Seat {seat} is thinking"
            who = "Thinking" if self.session.rules.setup.players == 1 else who
            return self._waiting(moment, f"{who}...")

        # Another thread draws that, so the move is not made until it has done.
        told = len(self.session.troubles)
        with self.keyboard.meanwhile(screen):
            move = self.session.bot_move(self.session.state)
        for trouble in self.session.troubles[told:]:
            self.note = Text(inert(trouble), "yellow")
        self.session.play(move)

    def _waiting(self, moment: Moment, note: str) -> list[Text]:
        return self.screen.lines(replace(moment, notes=[Text(note, "dim")]), self.keyboard.height)

    def _telling(self, viewer: Viewer) -> Telling:
        """None is everyone at the keyboard: an onlooker, or where only bots play, every seat."""
        session = self.session
        everyone = [] if session.people else range(session.rules.setup.players)
        return session.story.telling(everyone if viewer is None else [viewer], _LONGEST_ACCOUNT)

    def _moment(self, viewer: Viewer) -> Moment:
        telling, height = self._telling(viewer), self.keyboard.height
        lines = telling.unread() if height is None else telling.last(height)
        account = account_lines(self.screen.pen, lines)
        return Moment(telling.picture(), self.session.story.public_picture(), account, viewer)

    def _pause(self) -> _Answer:
        if self.keyboard.is_live and not self.hurrying:
            self.holder = self.common
            to_the_end = "" if self.session.people else ', "end" to play to the end'
            answer = self._ask(self._moment(self.common), f"Enter to go on{to_the_end} >")
            if answer != _Answer.GO_ON:
                return answer
        self.session.go_on(past_every_pause=self.hurrying or not self.keyboard.is_live)
        return _Answer.GO_ON

    def _turn(self) -> _Answer:
        state, self.hurrying = self.session.state, False
        seat = state.to_move
        if seat != self.holder and self.keyboard.is_live and self._hand_over(seat) == _Answer.QUIT:
            return _Answer.QUIT
        self.holder = seat
        decision = self.session.story.decision
        moves = play_of(state).legal
        moment = replace(self._moment(seat), to_move=seat, decision=decision, moves=moves)
        who = "Player" if self.session.rules.setup.players == 1 else f"Seat {seat}"
        return self._ask(moment, f"{who}, your move >")

    def _hand_over(self, seat: int | None) -> _Answer:
        """Only a bare Enter goes on, so that nothing typed for the last screen shows the next."""
        public = self.session.story.public_picture()
        onlooker = Moment(public, public, [], None)
        while True:
            notice = [Text(), Text(f"Pass the keyboard to Seat {seat}.", "bold"), self.note]
            typed = self.keyboard.ask(notice, f"Seat {seat}, press Enter when only you can see >")
            self.note = Text()
            if not typed:
                return _Answer.GO_ON
            if self._obey(typed, onlooker) == _Answer.QUIT:
                return _Answer.QUIT
            self.hurrying = False

    def _ask(self, moment: Moment, prompt: str) -> _Answer:
        while True:
            note, self.note = self.note, Text()
            lines = self.screen.lines(replace(moment, notes=[note]), self.keyboard.height)
            answer = self._obey(self.keyboard.ask(lines, prompt), moment)
            if answer != _Answer.ASK_AGAIN:
                return answer

    def _again(self, note: str, style: str = "yellow") -> _Answer:
        self.note = Text(one_line(note)[:400], style)
        return _Answer.ASK_AGAIN

    def _obey(self, typed: str, moment: Moment) -> _Answer:
        word, _, rest = typed.partition(" ")
        command = _SHORT.get(word.lower(), word.lower())
        # A game's own words come first: a move may be called "save", and a rank "Q".
        # The bare name of a move that needs choices is no move, so it is left to the command.
        if moment.moves:
            try:
                return self._move(typed, moment)
            except IllegalMove as error:
                self._again(str(error))
                if rest and word.lower() in map(str.lower, by_name(moment.moves)):
                    return _Answer.ASK_AGAIN
        if command == "save":
            return self._save(rest.strip())
        if page := self._page(command, rest.strip(), moment):
            self.note = Text()
            self.keyboard.page(self.screen.wrapped(page))
            return _Answer.ASK_AGAIN
        if command == "hint" and not rest:
            return self._hint(moment)
        if command == "undo" and not rest:
            return self._undo()
        if command == "quit" and not rest:
            return _Answer.QUIT
        if moment.moves:
            return _Answer.ASK_AGAIN
        self.hurrying = command in ("end", "e")
        return _Answer.GO_ON

    def _move(self, typed: str, moment: Moment) -> _Answer:
        number = re.fullmatch(r"\[?([0-9]{1,19})\]?", typed)
        if number and moment.decision and is_numbered(moment.decision, moment.moves):
            if not 1 <= int(number[1]) <= len(moment.moves):
                raise IllegalMove(f"Choose a number from 1 to {len(moment.moves)}, or type a move.")
            move = moment.moves[int(number[1]) - 1]
            if moment.decision.moves[move._row[0]].rule.gives_up:
                raise IllegalMove(f"That ends the game. Type {quoted(move.text)} if you mean it.")
            typed = str(move)
        self.session.play(self._meant(typed))
        return _Answer.CHANGED

    def _meant(self, typed: str) -> Move:
        """A move may be typed as the screen words it: "ask Seat 2, rank 10" for "ask 2 10"."""
        try:
            return self.session.state.find(typed)
        except IllegalMove:
            bare = _LABEL.sub("", typed)
            if bare == typed:
                raise
            return self.session.state.find(bare)

    def _page(self, command: str, rest: str, moment: Moment) -> list[Text]:
        match command:
            case "cards":
                return self._cards(rest)
            case _ if rest:
                return []
            case "help":
                return [Text(line) for line in _HELP.splitlines()]
            case "rules":
                return rule_book(self.session.rules, self.console.width)
            case "log":
                return account_lines(self.screen.pen, self._telling(moment.viewer).lines)
            case "moves":
                return self.screen.menu(moment) or [Text("It is nobody's move just now.")]
        return []

    def _cards(self, name: str) -> list[Text]:
        cards = [c for c in dict.fromkeys(self.session.rules.notation.cards) if c.is_listed]
        if not cards:
            return [Text('This game\'s cards have no text. "rules" describes its pack.')]
        named = [card for card in cards if as_typed(name) in as_typed(card.name)]
        return self.screen.legend(named) or [Text(f"No card is called {quoted(name)}.")]

    def _hint(self, moment: Moment) -> _Answer:
        if not moment.moves:
            return self._again("Ask for a hint when it is your move.")
        with self.keyboard.meanwhile(lambda: self._waiting(moment, "Thinking of a hint...")):
            thought = self.session.hint(self.session.state)

        def words(move: Move) -> Text:
            shape = self.session.story.decision.moves[move._row[0]]
            return self.screen.pen.phrase(typed_form(shape, move), " ")

        opening = f"Hint from the {DEFAULT_BOT} bot: "
        self.note = Text.assemble((opening, "green"), words(thought.move))
        if why := reasons(thought, lambda move: words(move).plain):
            self.note.append(f"\n{inert(why)}", "dim")
        return _Answer.ASK_AGAIN

    def _save(self, name: str) -> _Answer:
        try:
            moved = self.session.save_as(Path(name).expanduser()) if name else None
            path = self.session.keep()
        except (RecordError, RuntimeError, ValueError) as error:
            return self._again(str(error))
        aside = f" The record that was there is now {moved}." if moved else ""
        return self._again(f"Saved to {path}.{aside}", "green")

    def _undo(self) -> _Answer:
        if len(self.session.people) > 1:
            return self._again("Moves can be taken back only against bots.")
        if not self.session.undo():
            return self._again("You have made no move to take back.")
        self.tracer = self.tracer and Tracer(self.session.rules, self.screen.pen)
        self._again("Your last move is taken back.", "green")
        return _Answer.CHANGED
