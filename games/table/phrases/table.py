from django.utils.translation import gettext_noop as _

from games.table.phrases.base import Phrase


class Say(Phrase):
    """What is said at the table, and on the way to it."""

    # Around the games.
    FIND_YOUR_ANIMAL = _("Tap your name and animal.")
    TAP_YOUR_PICTURES = _("Tap your three pictures.")
    WRONG_PICTURES = _("Not quite. Try your pictures again.")
    ASK_TEACHER = _("Ask your teacher for help.")
    TAP_PLAY = _("Tap Play to start.")
    ONE_MORE_QUESTION = _("One more question.")
    WAITING_FOR_FRIEND = _("Waiting for a friend.")
    EYES_ON_TEACHER = _("Eyes on your teacher.")
    FRIEND_WAITING = _("A friend wants to play. Tap to join.")
    WAITING_FOR_FRIENDS = _("Wait for a friend to join, or tap the robot.")
    WAITING_TO_START = _("Wait for your friend to start the game.")
    WHO_IS_PLAYING = _("Who is playing with you? Tap their animal.")
    GUEST_PASSWORD = _("Let your friend give their password.")
    TABLE_GONE = _("That table has gone. Try another.")
    ASK_TO_CARRY_ON = _(
        "Your game is not finished. Tap the big button to carry on, or the door for a new game."
    )
    IS_FRIEND_HERE = _("Is your friend here? Tap their animal. If not, tap the robot.")

    # Leaving a table and returning to it.
    RECONNECTING_WITH_FRIENDS = _("Reconnecting. The robot may play for you until you are back.")
    WAITING_FOR = _("Waiting for {who}.")
    ROBOT_PLAYS_FOR = _("The robot is playing for {who}.")
    ROBOT_PLAYS_FOR_YOU = _("The robot is playing for you. Tap Play to join in again.")
    HAS_LEFT = _("{who} has left. The robot will play on.")
    IS_BACK = _("{who} is back!")

    # Any table.
    ROBOT = _("Robot")
    ALIEN = _("Alien")
    DRAGON = _("Dragon")
    FRIEND = _("Friend")
    WATCH_ONE_TURN = _("Watch how to play.")
    NOW_PLAY = _("Now let’s play!")
    YOUR_TURN = _("Your turn!")
    THEIR_TURN = _("{who} is playing.")
    THINKING = _("Wait for the others.")
    FLIP = _("Flip a card.")
    FLIP_ANOTHER = _("Flip another card.")
    PASSES = _("{who} passes.")
    YOUR_POINT = _("A point for you!")
    THEIR_POINT = _("A point for {who}!")
    LOOK = _("Let’s look.")
    THANKS = _("Thank you, {who}.")
    PASS_TABLET = _("Give the tablet to {who}.")
    LOOK_AWAY = _("Everyone else, look away!")
    ASK_TO_LEAVE = _("Do you want to leave this game?")
    RECONNECTING = _("Reconnecting. Your game is safe.")
    SEAT_GIVEN_UP = _("The robot is finishing this game for you.")
    YOU_WIN = _("You win! Well played!")
    THEY_WIN = _("Well played! {who} wins this time.")
    SHARED_WIN = _("It’s a tie! Well played, everyone!")
    NO_WINNER = _("That’s the end. Well played, everyone!")

    # Facts and claims.
    SUM = _("{a} plus {b}")
    DIFFERENCE = _("{a} take away {b}")
    ASK = _("What is {fact}?")
    FACT = _("{fact} equals {n}.")
    CHECK = _("{who} says {fact} equals {n}. Is that right?")
    QUICK_CHECK = _("Does {fact} make {n}?")
    SAYS = _("{who} says {n}.")
    RIGHT = _("That’s right!")
    WELL_SPOTTED = _("Well spotted!")
    TAP_NUMBER = _("Now tap {n}.")
    TAP_IT = _("Tap the button.")

    # Goals.
    CHOOSE_GOAL = _("Choose your goal.")
    CHOOSE_NEW_GOAL = _("Choose a new goal.")
    YOUR_GOAL = _("Your goal is {n}.")
    THEIR_GOAL = _("{who} is trying for {n}.")
    GOAL_MADE = _("That’s the goal!")
    FLIP_OR_TEN = _("Flip another card, or add ten first.")
    OR_TEN = _("Or add ten to a card.")
    THIRD_OR_PASS = _("Flip one more card, or pass.")
    ADDS_TEN = _("{who} is adding ten.")

    # Pairs.
    ASK_SAME = _("Are they the same?")
    ASK_GOAL_PAIR = _("Are they both your goal?")
    ASK_MAKES = _("Do they add up to {n}?")
    PAIR = _("It’s a pair!")
    NO_PAIR = _("No pair this time.")
    PAIR_NOT_GOAL = _("They are the same, but the goal is {n}.")
    DO_NOT_MAKE = _("They do not add up to {n}.")
    SAME = _("These cards are the same.")
    NOT_SAME = _("These cards are different.")
    BOTH_GOAL = _("Both cards show the goal.")
    NOT_GOAL = _("They need to show the goal, {n}.")

    # Counting.
    FIND = _("Look for {n}.")
    FIND_ONE_FOR_TEN = _("Look for a one, to make ten.")
    ASK_AFTER = _("What comes after {n}?")
    ASK_BEFORE = _("What comes before {n}?")
    ASK_TEN_AFTER = _("What is ten more than {n}?")
    ASK_TEN_BEFORE = _("What is ten less than {n}?")
    TAKE_OR_FLIP = _("Tap it if it is here, or flip another card.")
    TAKE_OR_PASS = _("Tap it if it is here, or pass.")
    NEEDED = _("The card to find is {n}.")
    COUNTED = _("{n}!")

    # More or less.
    HIDE = _("Choose a number to hide.")
    HAS_HIDDEN = _("{who} has hidden a number.")
    GUESS = _("Guess the hidden number.")
    GUESSES = _("{who} guesses {n}.")
    ASK_DIRECTION = _("Is your number more or less than {n}?")
    IS_MORE = _("It is more than {n}.")
    IS_LESS = _("It is less than {n}.")
    MORE_THAN = _("{a} is more than {b}.")
    LESS_THAN = _("{a} is less than {b}.")
    FOUND = _("Found it!")
    REVEAL = _("The hidden number was {n}.")
    MARKERS_BACK = _("A clue got mixed up, so the markers go back.")

    # Bigger or smaller.
    ARRANGE_BIG = _("Make the bigger number.")
    ARRANGE_SMALL = _("Make the smaller number.")
    ASK_NAME = _("Say your number, then tap it in.")
    NAME = _("This number is {n}.")
    ASK_BIGGEST = _("Which number is the biggest?")
    ASK_SMALLEST = _("Which number is the smallest?")
    BIGGEST = _("The biggest is {n}.")
    SMALLEST = _("The smallest is {n}.")
    SHARED_POINT = _("They each get a point!")

    # Running totals.
    TARGET = _("The target is {n}.")
    PUSH = _("Choose a card to add on.")
    PUSHES = _("{who} is adding {n}.")
    ASK_ADD = _("Add it on, or pass?")
    TOTAL = _("The total is {n}.")
    FITS = _("That fits.")
    PAST_TARGET = _("That goes past {n}.")
    ON_TARGET = _("Right on the target!")
