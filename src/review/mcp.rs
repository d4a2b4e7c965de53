//! Judges an MCP tool by its name, since the host drops the server's annotations.

/// `query` is not here, because an SQL tool of that name can write.
const READING: &str = "browse count describe fetch find get inspect list lookup read retrieve search show view";

/// Words that may stand before the verb without being one.
const SUBJECTS: &str = "\
    api batch brave browser channel channels code confluence db directory doc docs drive file files gdrive git github \
    gitlab gmail image issue issues jira linear local maps mcp news notion page pages pr project projects pull repo repos \
    repository request semantic sentry slack user users web";

const ACTING: &str = "\
    accept ack acknowledge activate add append apply approve archive assign attach ban block book buy call cancel change \
    charge checkout claim clean cleanup clear click clone close commit confirm connect consume convert copy create \
    deactivate del delete deploy dequeue destroy detach disable disconnect dismiss dispatch download drop edit enable \
    enqueue erase eval evaluate exec execute expire export flush follow fork forward generate grant import increment \
    insert install invite invoke kick kill launch lock login logout make mark merge migrate modify move mutate notify \
    overwrite patch pause pay pin pop post provision prune publish purchase purge push put reboot rebuild redeem refresh \
    refund register reject remove rename renew reopen replace reply reserve reset resolve restart restore resume retry \
    revert revoke rm rollback rotate run save scale schedule sell send set share shutdown sign start stop store submit \
    subscribe suspend sync terminate toggle transfer trash trigger truncate uninstall unlink unlock unset unsubscribe \
    update upgrade upload upsert wipe withdraw write";

/// The host cuts a name to this length, and a word may have gone with the rest.
const LONGEST_NAME: usize = 64;

/// Whether this is an MCP tool that is not known only to search, list or fetch.
pub fn has_side_effects(tool: &str) -> bool {
    tool.strip_prefix("mcp__").is_some_and(|name| tool.len() >= LONGEST_NAME || !only_reads(name))
}

fn only_reads(name: &str) -> bool {
    let Some((server, tool)) = name.split_once("__") else { return false };
    // Either the server's name ends elsewhere, or the host replaced characters that it does not allow.
    if tool.contains("__") {
        return false;
    }
    let (server, words) = (words(server), words(tool));
    let verb = words.iter().find(|word| is_in(READING, word) || !is_in(SUBJECTS, word) && !server.contains(word));
    let adds_action =
        |pair: &[String]| matches!(pair, [link, next] if is_in("and or then", link) && !is_in(READING, next));
    verb.is_some_and(|verb| is_in(READING, verb))
        && !words.iter().any(|word| is_in(ACTING, word))
        && !words.windows(2).any(adds_action)
}

fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

/// The lower-case words of a name in snake, kebab or camel case.
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut characters = name.chars().peekable();
    let mut previous = ' ';
    while let Some(character) = characters.next() {
        let starts_word = previous.is_ascii_lowercase() || characters.peek().is_some_and(char::is_ascii_lowercase);
        if character.is_ascii_uppercase() && starts_word {
            spaced.push(' ');
        }
        spaced.push(if character.is_alphabetic() { character.to_ascii_lowercase() } else { ' ' });
        previous = character;
    }
    spaced.split_whitespace().map(str::to_owned).collect()
}
