package dev.fixproof.core.summary;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class MarkdownTest {
    @Test
    void textCannotLeaveItsSpan() {
        assertThat(Markdown.code("a.py")).isEqualTo("`a.py`");
        assertThat(Markdown.code("` @all\n# [x](y) ``")).isEqualTo("``` ` @all # [x](y) `` ```");
    }

    @Test
    void textCannotLeaveItsBlock() {
        assertThat(Markdown.block("```\n<b>")).isEqualTo("````\n```\n<b>\n````");
    }
}
