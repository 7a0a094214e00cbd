//! The `RUN:` lines of DXC's tests.

/// The commands of each `RUN:` line, in the order of their pipe.
pub fn pipes(test: &str) -> impl Iterator<Item = impl Iterator<Item = &str>> {
    test.lines().filter_map(|line| Some(line.split_once("RUN:")?.1.split('|')))
}

/// The words after `program`, such as `%dxc`, if `command` runs it.
pub fn arguments<'a>(command: &'a str, program: &str) -> Option<impl Iterator<Item = &'a str> + use<'a>> {
    let mut words = command.split_whitespace();
    words.find(|&word| word == program).map(|_| words)
}

/// The arguments of each command that runs the compiler.
pub fn compilations(test: &str) -> impl Iterator<Item = impl Iterator<Item = &str>> {
    pipes(test).filter_map(|mut pipe| pipe.find_map(|command| arguments(command, "%dxc")))
}

/// Whether a word stands for a file of the test run, or redirects an output.
pub fn is_placeholder(word: &str) -> bool {
    word.contains(['%', '>'])
}
