package dev.fixproof.api.testing;

import static org.awaitility.Awaitility.await;
import static org.hamcrest.Matchers.containsString;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** The one headless Chromium of this module's tests. It and its driver come from the PATH: nothing is downloaded. */
public final class Browser {
    /** Selenium warns of DevTools versions that these tests do not use. */
    private static final Logger SELENIUM = Logger.getLogger("org.openqa.selenium");

    private static final Browser SHARED = new Browser();

    private final ChromeDriver driver;

    private Browser() {
        SELENIUM.setLevel(Level.SEVERE);
        ChromeOptions options = new ChromeOptions()
                .setBinary(onPath("chromium", "chromium-browser", "google-chrome"))
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--disable-dev-shm-usage",
                        "--window-size=1280,900",
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                        "--no-proxy-server");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        options.setCapability("goog:loggingPrefs", Map.of(LogType.BROWSER, "ALL"));
        driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(onPath("chromedriver"))
                        .build(),
                options);
        driver.manage().timeouts().implicitlyWait(Duration.ofSeconds(10));
        Runtime.getRuntime().addShutdownHook(new Thread(driver::quit));
    }

    /** With no cookie, and an empty console. */
    public static Browser shared() {
        SHARED.driver.executeCdpCommand("Network.clearBrowserCookies", Map.of());
        SHARED.complaints();
        return SHARED;
    }

    /** Takes a path or a whole address. */
    public void open(String path) {
        driver.get(path.startsWith("/") ? TestService.url() + path : path);
    }

    public String url() {
        return driver.getCurrentUrl();
    }

    public WebElement find(String selector) {
        return driver.findElement(By.cssSelector(selector));
    }

    public void type(String selector, Object text) {
        find(selector).sendKeys(text.toString());
    }

    /** Clicks the button, link or summary with this text. */
    public void press(String label) {
        driver.findElement(By.xpath("//main//*[self::button or self::a or self::summary][normalize-space() = '%s']"
                        .formatted(label)))
                .click();
    }

    public String text() {
        return (String) script("return document.readyState === 'complete' ? document.body.innerText : ''");
    }

    public void awaitText(String text) {
        await().atMost(Duration.ofMinutes(2))
                .pollInterval(Duration.ofMillis(150))
                .ignoreExceptions()
                .until(this::text, containsString(text));
    }

    public Object script(String body) {
        return driver.executeScript(body);
    }

    /** Sets the width of the page, as a phone's or a desktop's. */
    public void resize(int width) {
        driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", 900, "deviceScaleFactor", 1, "mobile", false));
    }

    /** What the console has said since it was last asked, such as a breach of the content security policy. */
    public List<String> complaints() {
        return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
                .filter(entry -> entry.getLevel().equals(Level.SEVERE))
                .map(LogEntry::getMessage)
                .filter(message -> !message.contains("the server responded with a status of 4"))
                .toList();
    }

    private static File onPath(String... names) {
        return Stream.of(names)
                .flatMap(name -> Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                        .map(folder -> Path.of(folder, name)))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow(() ->
                        new IllegalStateException(names[0] + " is not on the PATH. 'scripts/setup tools' installs it."))
                .toFile();
    }
}
