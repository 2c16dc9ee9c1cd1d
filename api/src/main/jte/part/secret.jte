@param String value
<div class="secret"><code>${value}</code><button type="button" data-copy>Copy</button></div>
