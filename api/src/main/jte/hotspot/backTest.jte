@import dev.fixproof.api.dashboard.Chart
@import dev.fixproof.api.hotspot.BackTest
@import dev.fixproof.api.page.*
@import java.util.*
@param BackTest test
!{Badge result = switch (test.result()) {
  case BETTER -> Tone.GOOD.saying("Better than counting");
  case LEVEL -> Tone.PLAIN.saying("No better than counting");
  case WORSE -> Tone.WARN.saying("Worse than counting");
  case TOO_LITTLE_HISTORY -> Tone.WARN.saying("Too little history");
};}
<section class="card" id="back-test">
  <header class="centred"><h2>How it would have done on the last quarter</h2>@template.part.badge(result)</header>
  <p class="padded">${test.summary()}</p>
  @if(test.hits() != null)
    <table class="stacks">
      <tbody>
      @for(var method : List.of(Map.entry("This ranking", test.hits().ranking()), Map.entry("Counting past findings", test.hits().counting()), Map.entry("Picking at random", test.hits().chance())))
        <tr>
          <td class="lead"><strong>${method.getKey()}</strong></td>
          <td class="figure">${BackTest.plain(method.getValue())} of ${Show.number(test.findingsSince())}</td>
          <td class="bar"><svg class="chart" height="10" aria-hidden="true"><rect class="track" width="100%" height="10" rx="3"></rect><rect class="info" height="10" rx="3" width="${Chart.share(method.getValue(), test.findingsSince())}"></rect></svg></td>
        </tr>
      @endfor
      </tbody>
    </table>
    <footer class="legend">Each saw only the ${Show.count(test.findingsBefore(), "finding")} before ${test.from().toString()}, so all missed the ${Show.number(test.hits().inNewFiles())} in files that had none. One quarter is one trial: a small lead may be luck.</footer>
  @endif
</section>
