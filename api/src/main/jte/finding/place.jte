@import dev.fixproof.api.finding.Finding
@import dev.fixproof.api.page.Show
@param Finding finding
@if(finding.path() != null)${Show.atMost(finding.path(), 200)}@if(finding.line() != null):${finding.line()}@endif@elseif(finding.url() != null)${Show.atMost(finding.url(), 200)}@elseif(finding.packageUrl() != null)${finding.packageUrl()}@endif
