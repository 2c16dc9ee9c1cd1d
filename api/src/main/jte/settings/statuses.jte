@import dev.fixproof.api.page.Frame
@import java.util.List
@param Frame frame
@param String action
@param List<? extends Enum<?>> values
<header class="centred">
  <h2>Deliveries</h2>
  <form class="filters inline" action="${action}">
    <label><span class="unseen">Status</span><select name="status"><option value="">Any status</option>@template.part.options(values, frame.parameter("status"))</select></label>
    <button>Show</button>
  </form>
</header>
