/* preact
The MIT License (MIT)

Copyright (c) 2015-present Jason Miller

Permission is hereby granted, free of charge, to any person obtaining a copy
of this software and associated documentation files (the "Software"), to deal
in the Software without restriction, including without limitation the rights
to use, copy, modify, merge, publish, distribute, sublicense, and/or sell
copies of the Software, and to permit persons to whom the Software is
furnished to do so, subject to the following conditions:

The above copyright notice and this permission notice shall be included in all
copies or substantial portions of the Software.

THE SOFTWARE IS PROVIDED "AS IS", WITHOUT WARRANTY OF ANY KIND, EXPRESS OR
IMPLIED, INCLUDING BUT NOT LIMITED TO THE WARRANTIES OF MERCHANTABILITY,
FITNESS FOR A PARTICULAR PURPOSE AND NONINFRINGEMENT. IN NO EVENT SHALL THE
AUTHORS OR COPYRIGHT HOLDERS BE LIABLE FOR ANY CLAIM, DAMAGES OR OTHER
LIABILITY, WHETHER IN AN ACTION OF CONTRACT, TORT OR OTHERWISE, ARISING FROM,
OUT OF OR IN CONNECTION WITH THE SOFTWARE OR THE USE OR OTHER DEALINGS IN THE
SOFTWARE.
@preact/signals
The MIT License (MIT)

Copyright (c) 2022-present Preact Team

Permission is hereby granted, free of charge, to any person obtaining a copy
of this software and associated documentation files (the "Software"), to deal
in the Software without restriction, including without limitation the rights
to use, copy, modify, merge, publish, distribute, sublicense, and/or sell
copies of the Software, and to permit persons to whom the Software is
furnished to do so, subject to the following conditions:

The above copyright notice and this permission notice shall be included in all
copies or substantial portions of the Software.

THE SOFTWARE IS PROVIDED "AS IS", WITHOUT WARRANTY OF ANY KIND, EXPRESS OR
IMPLIED, INCLUDING BUT NOT LIMITED TO THE WARRANTIES OF MERCHANTABILITY,
FITNESS FOR A PARTICULAR PURPOSE AND NONINFRINGEMENT. IN NO EVENT SHALL THE
AUTHORS OR COPYRIGHT HOLDERS BE LIABLE FOR ANY CLAIM, DAMAGES OR OTHER
LIABILITY, WHETHER IN AN ACTION OF CONTRACT, TORT OR OTHERWISE, ARISING FROM,
OUT OF OR IN CONNECTION WITH THE SOFTWARE OR THE USE OR OTHER DEALINGS IN THE
SOFTWARE. */
var v=(e,t,o)=>()=>{if(o)throw o[0];try{return e&&(t=e(e=0)),t}catch(r){throw o=[r],r}};async function cp(e,t){let o=e.body.pipeThrough(new TextDecoderStream).getReader(),r="";for(let i=await o.read();!i.done;i=await o.read()){let s=(r+i.value).split(`
`);r=s.pop()??"";for(let a of s)a.startsWith("data:")&&t(JSON.parse(a.slice(5)))}}function up(e,{url:t,headers:o}){let r={ports:new Set,unwanted:new AbortController},i=a=>r.ports.forEach(l=>l.postMessage(
a)),s=()=>{Hn.get(e)===r&&Hn.delete(e),i(null)};return fetch(t,{headers:o,cache:"no-store",signal:r.unwanted.signal}).then(a=>cp(a,i)).then(s,s),Hn.set(e,r),r}function xo(e){let t="";e.onmessage=({data:o})=>{
o&&(t=JSON.stringify(o));let r=Hn.get(t);o?(r&&e.postMessage({type:"state",channels:[],batches:[]}),(r??up(t,o)).ports.add(e)):r?.ports.delete(e)&&r.ports.size===0&&(Hn.delete(t),r.unwanted.abort())}}
var Hn,Vr=v(()=>{"use strict";Hn=new Map});function Wt(e){e&&e.parentNode&&e.remove()}function zs(e,t,o){var r,i,s,a={},l=arguments.length;for(s in t)s=="key"?r=t[s]:s=="ref"&&typeof e!="function"?i=t[s]:a[s]=t[s];return l>2&&(a.children=l>3?ei.
call(arguments,2):o),Wn(e,a,r,i,null)}function Wn(e,t,o,r,i){var s={type:e,props:t,key:o,ref:r,__k:null,__:null,__b:0,__e:null,__c:null,constructor:qn,__v:i||++qs,__i:-1,__u:0};return!i&&H.vnode&&H.vnode(
s),s}function w(e){return e.children}function mn(e,t){this.props=e,this.context=t,this.__g=0}function jt(e,t){if(t!=null){for(var o;t<e.__k.length;t++)if((o=e.__k[t])&&o.__e)return o.__e;if(typeof e.type!=
"function"||e.props.__P)return null}return e.__&&jt(e.__,e.__i+1)}function Yr(e){(8&e.__g||(e.__g|=8,xt.push(e),Po++))&&Kr==H.debounceRendering||((Kr=H.debounceRendering)||queueMicrotask)(Ys)}function Ys(){
try{for(var e,t,o,r,i,s,a,l=1;xt.length;)if(H.__k&&H.__k(),xt.length>l&&xt.sort(js),e=xt.shift(),l=xt.length,e&&8&e.__g&&(i=e.__P)&&(r=(t=e.__v).__e,s=[],a=[],(o=qt({constructor:qn},t)).__v=t.__v+1,H.
vnode&&H.vnode(o),ti(i,o,t,e.__n,i.namespaceURI,32&t.__u?[r]:null,s,r||jt(t),32&t.__u,a),o.__v=t.__v,o.__.__k[o.__i]=o,ta(s,o,a),t.__=t.__e=null,o.__e!=r))for(;(o=o.__)&&o.__c&&!o.props.__P;)o.__e=null,
o.__k.some(function(u){return u&&(o.__e=u.__e)})}finally{(Po=xt.length)&&(Kr||queueMicrotask)(Ys)}}function Zs(e,t,o,r,i,s,a,l,u,p,c){var m,f,d,g,_,b,E,k=r.__k||Lo;for(Ks(t)||(t=[t]),u=dp(o,t,k,u,b=t.
length),m=0;m<b;m++)(d=o.__k[m])!=null&&(f=~d.__i&&k[d.__i]||Ro,d.__i=m,E=ti(e,d,f,i,s,a,l,u,p,c),g=d.__e,(f.ref!=d.ref||8&f.__u)&&(f.ref&&ni(f.ref,null,d,f),d.ref&&c.push(d.ref,d.__c||g,d)),_=_||g,!(4&
d.__u)||d.__v&&u&&u==f.__e&&typeof d.type=="function"?typeof d.type=="function"&&E!==void 0?u=E:g&&(u=g.nextSibling):u=Qs(d,u,e,!f.__v),f.__&&(f.__=f.__e=null),d.__u&=-21);return o.__e=_,u}function dp(e,t,o,r,i){
var s,a,l,u,p,c,m,f,d,g=o.length,_=g,b=0,E=0,k=e.__k=Array(i);for(s=0;s<i;s++)(a=t[s])!=null&&typeof a!="boolean"&&typeof a!="function"?(typeof a!="object"||a.constructor===String?a=k[s]=Wn(null,a):Ks(
a)?a=k[s]=Wn(w,{children:a}):a.constructor===qn&&a.__b?a=k[s]=Wn(a.type,a.props,a.key,a.ref,a.__v):k[s]=a,u=s+b,a.__=e,a.__b=e.__b+1,l=null,~(p=a.__i=mp(a,o,u,_))&&(_--,(l=o[p])&&(l.__u|=2)),l&&l.__v?
(a.__u|=16,p==u-1?b--:p==u+1?b++:p!=u&&(p>u?b--:b++,E=1)):(~p||(i>g?b--:i<g&&b++),typeof a.type!="function"&&(a.__u|=4))):k[s]=null;if(E){for(c=[],m=[],s=0;s<i;s++)if((a=k[s])&&16&a.__u){for(b=0,f=c.length;b<
f;)c[d=b+f>>1]<a.__i?b=d+1:f=d;c[b]=a.__i,m[s]=b+1}for(b=c.length;s--;)m[s]&&(m[s]==b?b--:k[s].__u|=4)}if(_)for(s=0;s<g;s++)!(l=o[s])||2&l.__u||(l.__e==r&&(r=jt(l)),oi(l,l));return r}function Qs(e,t,o,r){
var i,s,a,l,u;if(typeof e.type=="function"){if(e.props.__P)return t;if(i=e.__k)for(s=0;s<i.length;s++)(a=i[s])&&(a.__=e,t=Qs(a,t,o,!1));return t}for(t&&!t.parentNode&&(t=jt(e))&&!t.parentNode&&(t=null),
l=e.__e,u=t;u&&u.nodeType==8;)u=u.nextSibling;for(l!=u&&(!r&&o.moveBefore&&l.parentNode?o.moveBefore(l,t):o.insertBefore(l,t||null)),t=l;(t=t&&t.nextSibling)&&t.nodeType==8&&!t.data.startsWith("$s");)
;return t}function mp(e,t,o,r){var i,s=e.key,a=e.type,l=t[o],u=l&&!(2&l.__u);if(l===null&&s==null||u&&s==l.key&&a==l.type)return o;if(r>(u?1:0)){for(i=o-1;i>=0;i--)if((l=t[i])&&!(2&l.__u)&&s==l.key&&a==
l.type)return i;for(i=o+1;i<t.length;i++)if((l=t[i])&&!(2&l.__u)&&s==l.key&&a==l.type)return i}return-1}function Ws(e,t,o){o==null&&(o=""),t[0]=="-"?e.setProperty(t,o):e[t]=o}function Oo(e,t,o,r,i){var s,
a;if(t=="style")if(typeof o=="string")e.style.cssText=o;else{if(typeof r=="string"&&(e.style.cssText=r=""),r)for(t in r)o&&t in o||Ws(e.style,t);if(o)for(t in o)r&&o[t]===r[t]||Ws(e.style,t,o[t])}else if(t[0]==
"o"&&t[1]=="n")typeof o!="function"&&(o=null),(e.__e||(e.__e={}))[t]=o,o&&typeof r=="function"||(a=zr[t]||(zr[t]=fp(t)),(e.__a||(e.__a={}))[t]=Qr,s=t!=(t=t.replace(Gs,"$1")),(t=t.slice(2))[0]<"a"&&(t=
t.toLowerCase()),o?e.addEventListener(t,a,s):e.removeEventListener(t,a,s));else{if(i=="http://www.w3.org/2000/svg")t=t.replace(/xlink(H|:h)/,"h").replace(/sName$/,"s");else if(t!="width"&&t!="height"&&
t!="href"&&t!="list"&&t!="form"&&t!="tabIndex"&&t!="download"&&t!="rowSpan"&&t!="colSpan"&&t!="role"&&t!="popover"&&t in e)try{return void(e[t]=o??"")}catch{}if(typeof o=="function")return;o==null||o===
!1&&t[4]!="-"?e.removeAttribute(t):e.setAttribute(t,t=="popover"&&o==1?"":o)}}function fp(e){return function(t){var o=this.__e;if(o){if(o=o[e],t[To]==null)t[To]=Qr++;else if(t[To]<this.__a[e])return;return o(
H.event?H.event(t):t)}}}function ti(e,t,o,r,i,s,a,l,u,p){var c,m,f,d,g,_,b,E,k,x,P,le,Je,nt,Be,vt,Le,Ke,J=t.type;if(t.constructor!==qn)return null;128&o.__u&&(u=32&o.__u,c=o.__c.__z)&&(t.__u|=u,m=s=[],
c.nodeType==8?l=Ao(c,s):s.push(c),l=s[0]||l),(c=H.__b)&&c(t);e:if(typeof J=="function"){f=a.length;try{if(E=t.props,k=(c=J.prototype)&&c.render,x=(c=J.contextType)&&r[c.__c],P=c?x?x.props.value:c.__:r,
(d=o.__c)?(t.__c=d,2&d.__g&&(d.__g|=1)):(k?t.__c=d=new J(E,P):(t.__c=d=new mn(E,P),d.constructor=J,d.render=gp),x&&x.sub(d),d.state||(d.state={}),d.__n=r,d.__g|=8,d.__h=[],d.__k=[]),k&&(d.__s||(d.__s=
d.state),J.getDerivedStateFromProps&&(d.__s==d.state&&(d.__s=qt({},d.__s)),qt(d.__s,J.getDerivedStateFromProps(E,d.__s)))),g=d.props,_=d.state,d.__v=t,o.__c){if(E!==g&&k&&!J.getDerivedStateFromProps&&
d.componentWillReceiveProps&&d.componentWillReceiveProps(E,P),t.__v==o.__v&&!(8&d.__g)||!(4&d.__g)&&d.shouldComponentUpdate&&d.shouldComponentUpdate(E,d.__s,P)===!1){t.__v!=o.__v&&(d.props=E,d.state=d.
__s,d.__g&=-9),t.__e=o.__e,t.__k=o.__k,t.__k.some(function(ce){ce&&(ce.__=t)}),Lo.push.apply(d.__h,d.__k),d.__k=[],d.__h.length&&a.push(d),l=jt(o);break e}d.componentWillUpdate&&d.componentWillUpdate(
E,d.__s,P),k&&d.componentDidUpdate&&d.__h.push(function(){d.componentDidUpdate(g,_,b)})}else k&&!J.getDerivedStateFromProps&&d.componentWillMount&&d.componentWillMount(),k&&d.componentDidMount&&d.__h.
push(d.componentDidMount);d.context=P,d.props=E,d.__P=e,d.__g&=-5,le=H.__r,Je=k?1:25;do d.__g&=-9,le&&le(t),c=d.render(d.props,d.state=d.__s,d.context);while(8&d.__g&&--Je);k&&(Lo.push.apply(d.__h,d.__k),
d.__k=[]),d.state=d.__s,d.getChildContext&&(r=qt({},r,d.getChildContext())),k&&o.__c&&d.getSnapshotBeforeUpdate&&(b=d.getSnapshotBeforeUpdate(g,_)),nt=c&&c.type===w&&c.key==null?c.props.children:c,E.__P&&
(c=l,i=(e=E.__P).namespaceURI,u=s=null,o.props&&o.props.__P!=e&&(o.__k.some(function(ce){ce&&oi(ce,ce)}),o.__k=null),l=o.__k&&jt(o,0)),l=Zs(e,nt,t,o,r,i,s,a,l,u,p),E.__P&&(t.__e=null,l=c),t.__u&=-161,
m&&m.some(Wt),d.__h.length&&a.push(d),1&d.__g&&(d.__g&=-4)}catch(ce){if(a.length=f,t.__v=null,u||s)if(ce&&ce.then){if(t.__u|=128|u,s){for(~(Le=s.indexOf(l||void 0))||(Le=s.length);(Ke=s[Le-1])&&Ke.nodeType==
8;)Le--;for(;Le<s.length;Le++)if(Ke=s[Le])if(s[Le]=null,Be){if(Ke==vt)break}else{if(Ke.nodeType!=8)break;Ke.data.startsWith("$s")&&(vt=Ao(Be=Ke))}}if(!Be){for(;l&&l.nodeType==8&&l.nextSibling;)l=l.nextSibling;
Be=l}(c=Ao(Be=t.__c.__z||(t.__c.__z=Be)))?(t.__e=Be,l=c):t.__e=l,l=l&&l.nextSibling}else s&&s.some(Wt);else t.__e=o.__e;t.__k||(t.__k=o.__k||[]),t.__k.some(function(q){q&&(q.__=t)}),ce&&ce.then||ea(t),
(c=o.__c)&&c.__v!=t&&((t.__c=c).__v=t),H.__e(ce,t,o)}}else l=t.__e=hp(o.__e,t,o,r,i,s,a,u,p,e);return(c=H.diffed)&&c(t),l}function Ao(e,t){if(e&&e.nodeType==8&&e.data.startsWith("$s"))for(var o=1;e=e.
nextSibling;){if(e.nodeType==8){if(e.data.startsWith("$s"))o++;else if(e.data.startsWith("/$s")&&!--o)return e}t&&t.push(e)}}function ea(e){e&&(e.__c&&(e.__c.__g|=4),e.__k&&e.__k.some(ea))}function ta(e,t,o){
for(var r=0;r<o.length;)ni(o[r++],o[r++],o[r++]);H.__c&&H.__c(t,e),e.some(function(i){try{e=i.__h,i.__h=[],e.some(function(s){s.call(i)})}catch(s){H.__e(s,i.__v)}})}function hp(e,t,o,r,i,s,a,l,u,p){var c,
m,f,d,g,_,b,E,k=o.props||Ro,x=t.props,P=t.type;if(P=="svg"?i="http://www.w3.org/2000/svg":P=="math"?i="http://www.w3.org/1998/Math/MathML":i||(i="http://www.w3.org/1999/xhtml"),s){for(c=0;c<s.length;c++)
if((g=s[c])&&(P?g.localName==P:g.nodeType==3)){e=g,s[c]=null;break}}if(!e){if(E=p.ownerDocument||document,!P)return E.createTextNode(x);e=E.createElementNS(i,P,x.is?x:p),l&&(H.__m&&H.__m(t,s),l=!1),s=
null}if(P){if(p=P=="template"&&e.content||e,s=P=="textarea"&&x.defaultValue!=null?null:s&&ei.call(p.childNodes),!l&&s)for(k={},c=0;c<e.attributes.length;c++)k[(g=e.attributes[c]).name]=g.value;for(c in k)
g=k[c],c=="dangerouslySetInnerHTML"?f=g:c=="children"||c in x||c=="value"&&"defaultValue"in x||c=="checked"&&"defaultChecked"in x||Oo(e,c,null,g,i);for(c in x)g=x[c],c=="children"?d=g:c=="dangerouslyS\
etInnerHTML"?m=g:c=="value"?_=g:c=="checked"?b=g:l&&typeof g!="function"||k[c]===g||Oo(e,c,g,k[c],i);m?(l||f&&(m.__html==f.__html||m.__html==e.innerHTML)||(e.innerHTML=m.__html),t.__k=[]):(f&&(e.textContent=
""),(P=="foreignObject"||i=="http://www.w3.org/1998/Math/MathML"&&pp.test(P))&&(i="http://www.w3.org/1999/xhtml"),Zs(p,d,t,o,r,i,s,a,s?s[0]:o.__k&&jt(o,0),l,u),s&&s.some(Wt)),l&&P!="textarea"||(c="val\
ue",P=="progress"&&_==null?e.removeAttribute(c):_==null||_===e[c]&&(P!="progress"||_)||Oo(e,c,_,k[c],i),c="checked",b!=null&&b!=e[c]&&Oo(e,c,b,k[c],i))}else k===x||l&&e.data==x||(e.data=x);return e}function ni(e,t,o,r){
try{typeof e=="function"?t?t.__x=e(t)||1:r&&(r=r.__c||r.__e)&&(t=r.__x)&&(r.__x=null,typeof t=="function"?t():e(null)):e.current=t}catch(i){H.__e(i,o)}}function oi(e,t,o){var r,i,s,a;if(H.unmount&&H.unmount(
e),!(r=e.ref)||r.current&&r.current!=e.__e||ni(r,null,t,e),r=e.__c){if(r.componentWillUnmount)try{r.componentWillUnmount()}catch(l){H.__e(l,t)}r.__P=r.__n=null}if(r=e.__k)for(a=0;a<r.length;a++)r[a]&&
oi(r[a],t,typeof e.type!="function"||o&&!e.props.__P);o||((r=e.__c)&&(r=r.__z)&&(i=Ao(r,s=[]))&&(r==e.__e&&s.some(Wt),Wt(i),Wt(r)),Wt(e.__e)),e.__e=e.__c=e.__=null}function gp(e,t,o){return this.constructor(
e,o)}function na(e,t){var o,r,i,s;H.__&&H.__(e,t),t.nodeType==9&&(t=t.documentElement),r=(o=e&&32&e.__u)?null:t.__k,t.__k=Wn(w,{children:[e]}),i=[],s=[],ti(t,t.__k,r||Ro,Ro,t.namespaceURI,r?null:t.firstChild?
ei.call(t.childNodes):null,i,r?r.__e:t.firstChild,o,s),ta(i,t.__k,s),t.__k.props.children=null}function ri(e){function t(o){var r,i;return this.getChildContext||(r=new Set,(i={})[t.__c]=this,this.getChildContext=
function(){return i},this.shouldComponentUpdate=function(s){this.props.value!=s.value&&r.forEach(function(a){a.__g|=4,Yr(a)})},this.sub=function(s){r.add(s);var a=s.componentWillUnmount;s.componentWillUnmount=
function(){r.delete(s),a&&a.call(s)}}),o.children}return t.__c="__cC"+Vs++,t.__=e,t.Provider=(t.Consumer=function(o,r){return o.children(r)}).contextType=t,t}var H,qs,Zr,xt,Kr,Po,js,To,Gs,Qr,zr,Vs,qn,
Ro,Lo,pp,Ks,ei,qt,Gt=v(()=>{qn=Symbol.for("pv"),Ro={},Lo=[],pp=/^m(i|n|o|s|text|space)$/,Ks=Array.isArray,ei=Lo.slice,qt=Object.assign;H={__e:function(e,t,o,r){for(var i,s,a;t=t.__;)if((i=t.__c)&&(t=i.
__v)&&!(1&i.__g)){i.__g|=4;try{if((a=(s=i.constructor)&&s.getDerivedStateFromError)&&i.setState(s.getDerivedStateFromError(e)),i.componentDidCatch&&(i.componentDidCatch(e,r||{}),a=1),a&&8&i.__g)return void(i.
__g|=2)}catch(l){e=l}}throw Po=0,e}},qs=0,Zr=function(e){return e!=null&&e.constructor===qn},mn.prototype.setState=function(e,t){var o=this.__s;o&&o!=this.state||(o=this.__s=qt({},this.state)),typeof e==
"function"&&(e=e(qt({},o),this.props)),e&&(qt(o,e),this.__v&&(t&&this.__k.push(t),Yr(this)))},mn.prototype.forceUpdate=function(e){this.__v&&(this.__g|=4,e&&this.__h.push(e),Yr(this))},mn.prototype.render=
w,xt=[],Po=0,js=function(e,t){return e.__v.__b-t.__v.__b},To=Symbol(),Gs=/(PointerCapture)$|Capture$/i,Qr=0,zr={},Vs=0});function Vt(e){var t=ua++;ke.__h&&ke.__h(Ee,t,$o||e),$o=0;var o=Ee.__H||(Ee.__H={__:[],__h:[]});return o.__[t]||(o.__[t]={})}function S(e){return $o=1,yp(fa,e)}function yp(e,t,o){var r,i=Vt(2);return i.
t=e,i.__c||(i.__=[o?o(t):fa(void 0,t),function(s){var a=(i.__N||i.__)[0],l=i.t(a,s);ii(a,l)||(i.__N=[l,i.__[1]],i.__c.setState({}))}],i.__c=Ee,Ee.__f||(Ee.__f=!0,Ee.shouldComponentUpdate=(r=Ee.shouldComponentUpdate,
function(s,a,l){var u=this.__H;if(!u)return!0;var p=!1,c=this.props!=s;if(u.__.some(function(f){f.__N&&(p=!0,ii(f.__[0],f.__N[0])||(c=!0))}),r){var m=r.call(this,s,a,l);return p?m||c:m}return!p||c}))),
i.__}function Z(e,t){var o=Vt(3);!ke.__s&&ai(o.__H,t)&&(o.__P=!0,o.__=e,o.u=t,Ee.__H.__h.push(o))}function ue(e,t){var o=Vt(4);!ke.__s&&ai(o.__H,t)&&(o.__P=!1,o.__=e,o.u=t,Ee.__h.push(o))}function ne(e){
return $o=5,ie(function(){return{current:e}},[])}function ie(e,t){var o=Vt(7);return ai(o.__H,t)&&(o.__=e(),o.__H=t),o.__}function Gn(e){var t=Ee.context[e.__c],o=Vt(9);return o.c=e,t?(o.__==null&&(o.
__=!0,t.sub(Ee)),t.props.value):e.__}function da(e){var t=Vt(10),o=S();return t.__=e,Ee.componentDidCatch||(Ee.componentDidCatch=function(r,i){t.__&&t.__(r,i),o[1](r)}),[o[0],function(){return o[1]()}]}
function Mo(){for(var e=Vt(11),t=Ee.__v;!e.__;){var o=t.__c||t,r=o.__m||!t.__&&(o.__m=["P0",0]);r&&(e.__=r[0]+"-"+r[1]++),t=t.__}return e.__}function ma(e){for(var t,o=[],r=function(){try{jn(t)}catch(i){
e?ke.__e(i,{__:(t=t.__P)&&t.__v}):(t.__c=function(){throw i},o.push(t))}};t=Do.shift();)r();Do=o}function vp(){var e;do for(ma(1);e=pa.shift();){var t=e.__H;if(e.__P&&t)try{t.__h.some(jn),t.__h.some(si),
t.__h=[]}catch(o){t.__h=[],ke.__e(o,e.__v)}}while(Do.length)}function bp(e){var t=function(){clearTimeout(o),la&&cancelAnimationFrame(r),setTimeout(e)},o=setTimeout(t,35),r=la&&requestAnimationFrame(t)}
function ca(e){e!=1&&oa==ke.requestAnimationFrame||((oa=ke.requestAnimationFrame)||bp)(vp)}function jn(e){var t=e.__c;typeof t=="function"&&(e.__c=void 0,t())}function si(e){e.__c=e.__()}function ai(e,t){
return!e||e.length!=t.length||t.some(function(o,r){return!ii(o,e[r])})}function fa(e,t){return typeof t=="function"?t(e):t}var ua,Ee,oa,ii,$o,pa,Do,ke,ra,ia,sa,aa,la,R=v(()=>{Gt();ii=Object.is,$o=0,pa=
[],Do=[],ke=H,ra=ke.__r,ia=ke.diffed,sa=ke.__c,aa=ke.unmount;ke.__k=ma,ke.__r=function(e){ra&&ra(e);var t=e.__c,o=t.__H;o&&(Ee==t?t.__h=[]:(o.__h.some(jn),o.__h.some(si)),o.__h=[],o.__.some(function(r){
r.__N&&(r.__=r.__N),r.u=r.__N=void 0})),Ee=t,ua=0},ke.diffed=function(e){ia&&ia(e);var t=e.__c;t&&t.__H&&(t.__H.__h.length&&ca(pa.push(t)),t.__H.__.some(function(o){o.u&&(o.__H=o.u)})),Ee=null},ke.__c=
function(e,t){t.some(function(o){try{o.__h.some(jn),o.__h=o.__h.filter(function(r){return!r.__||si(r)})}catch(r){o.__h=[function(){throw r}]}}),sa&&sa(e,t)},ke.unmount=function(e){aa&&aa(e);var t,o,r=e.
__c;r&&r.__H&&(r.__H.__.some(function(i){try{if(i.__P&&i.__c){if(o===void 0){for(o=e.__;o&&(!o.__c||!o.__c.__P);)o=o.__;o=o&&o.__c}i.__P=o,ca(Do.push(i))}else jn(i)}catch(s){t=s}}),r.__H=void 0,t&&ke.
__e(t,r.__v))};la=typeof requestAnimationFrame=="function"});function Io(){if(bt>1)bt--;else{var e,t=!1;for((function(){var i=Bo;for(Bo=void 0;i!==void 0;){var s=i.S;if(s.v===i.v)for(var a=s.t;a!==void 0;a=a.x)a.i===i.i&&(a.i=s.i);i=i.o}})();Kn!==void 0;){var o=Kn;
for(Kn=void 0,No++;o!==void 0;){var r=o.u;if(o.u=void 0,o.f&=-3,!(8&o.f)&&ga(o))try{o.c()}catch(i){t||(e=i,t=!0)}o=r}}if(No=0,bt--,t)throw e}}function ci(e){if(bt>0)return e();li=++Sp,bt++;try{return e()}finally{
Io()}}function Kt(e){var t=de,o=Vn;de=void 0,Vn=void 0;try{return e()}finally{de=t,Vn=o}}function ha(e){if(de!==void 0){var t=e.n;if(t===void 0||t.t!==de)return t={i:0,S:e,p:de.s,n:void 0,t:de,e:void 0,
x:void 0,r:t},de.s!==void 0&&(de.s.n=t),de.s=t,e.n=t,32&de.f&&e.S(t),t;if(t.i===-1)return t.i=0,t.n!==void 0&&(t.n.p=t.p,t.p!==void 0&&(t.p.n=t.n),t.p=de.s,t.n=void 0,de.s.n=t,de.s=t),t}}function _e(e,t){
this.v=e,this.i=0,this.n=void 0,this.t=void 0,this.l=0,this.W=t?.watched,this.Z=t?.unwatched,this.name=t?.name}function B(e,t){return new _e(e,t)}function ga(e){for(var t=e.s;t!==void 0;t=t.n)if(t.S.i!==
t.i||!t.S.h()||t.S.i!==t.i)return!0;return!1}function ya(e){for(var t=e.s;t!==void 0;t=t.n){var o=t.S.n;if(o!==void 0&&(t.r=o),t.S.n=t,t.i=-1,t.n===void 0){e.s=t;break}}}function va(e){for(var t=e.s,o=void 0;t!==
void 0;){var r=t.p;t.i===-1?(t.S.U(t),r!==void 0&&(r.n=t.n),t.n!==void 0&&(t.n.p=r)):o=t,t.S.n=t.r,t.r!==void 0&&(t.r=void 0),t=r}e.s=o}function zt(e,t){_e.call(this,void 0,t),this.x=e,this.s=void 0,this.
g=Fo-1,this.f=4}function lt(e,t){return new zt(e,t)}function ba(e){var t=e.j;if(e.j=void 0,typeof t=="function"){bt++;var o=de;de=void 0;try{t()}catch(r){throw e.x=void 0,e.f&=-2,e.f|=8,ui(e),r}finally{
de=o,Io()}}}function ui(e){for(var t=e.s;t!==void 0;t=t.n)t.S.U(t);e.s=void 0,ba(e)}function wp(e){if(de!==this)throw new Error("Out-of-order effect");va(this),de=e,this.f&=-2;try{8&this.f&&ui(this)}finally{
Io()}}function fn(e,t){this.x=e,this.j=void 0,this.s=void 0,this.u=void 0,this.f=32,this.name=t?.name,Vn&&Vn.push(this)}function Yt(e,t){var o=new fn(e,t);try{o.c()}catch(i){throw o.d(),i}var r=o.d.bind(
o);return r[Symbol.dispose]=r,r}var _p,Vn,de,Kn,bt,No,Sp,li,Bo,Fo,pi=v(()=>{_p=Symbol.for("preact-signals");de=void 0;Kn=void 0,bt=0,No=0,Sp=0,li=0,Bo=void 0,Fo=0;_e.prototype.brand=_p;_e.prototype.h=
function(){return!0};_e.prototype.S=function(e){var t=this,o=this.t;o!==e&&e.e===void 0&&(e.x=o,this.t=e,o!==void 0?o.e=e:Kt(function(){var r;(r=t.W)==null||r.call(t)}))};_e.prototype.U=function(e){var t=this;
if(this.t!==void 0){var o=e.e,r=e.x;o!==void 0&&(o.x=r,e.e=void 0),r!==void 0&&(r.e=o,e.x=void 0),e===this.t&&(this.t=r,r===void 0&&Kt(function(){var i;(i=t.Z)==null||i.call(t)}))}};_e.prototype.subscribe=
function(e){var t=this;return Yt(function(){var o=t.value;Kt(function(){return e(o)})},{name:"sub"})};_e.prototype.valueOf=function(){return this.value};_e.prototype.toString=function(){return this.value+
""};_e.prototype.toJSON=function(){return this.value};_e.prototype.peek=function(){var e=this;return Kt(function(){return e.value})};Object.defineProperty(_e.prototype,"value",{get:function(){var e=ha(
this);return e!==void 0&&(e.i=this.i),this.v},set:function(e){if(e!==this.v){if(No>100)throw new Error("Cycle detected");(function(o){bt!==0&&No===0&&o.l!==li&&(o.l=li,Bo={S:o,v:o.v,i:o.i,o:Bo})})(this),
this.v=e,this.i++,Fo++,bt++;try{for(var t=this.t;t!==void 0;t=t.x)t.t.N()}finally{Io()}}}});zt.prototype=new _e;zt.prototype.h=function(){if(this.f&=-3,1&this.f)return!1;if((36&this.f)==32||(this.f&=-5,
this.g===Fo))return!0;if(this.g=Fo,this.f|=1,this.i>0&&!ga(this))return this.f&=-2,!0;var e=de;try{ya(this),de=this;var t=this.x();(16&this.f||this.v!==t||this.i===0)&&(this.v=t,this.f&=-17,this.i++)}catch(o){
this.v=o,this.f|=16,this.i++}return de=e,va(this),this.f&=-2,!0};zt.prototype.S=function(e){if(this.t===void 0){this.f|=36;for(var t=this.s;t!==void 0;t=t.n)t.S.S(t)}_e.prototype.S.call(this,e)};zt.prototype.
U=function(e){if(this.t!==void 0&&(_e.prototype.U.call(this,e),this.t===void 0)){this.f&=-33;for(var t=this.s;t!==void 0;t=t.n)t.S.U(t)}};zt.prototype.N=function(){if(!(2&this.f)){this.f|=6;for(var e=this.
t;e!==void 0;e=e.x)e.t.N()}};Object.defineProperty(zt.prototype,"value",{get:function(){if(1&this.f)throw new Error("Cycle detected");var e=ha(this);if(this.h(),e!==void 0&&(e.i=this.i),16&this.f)throw this.
v;return this.v}});fn.prototype.c=function(){var e=this.S();try{if(8&this.f||this.x===void 0)return;var t=this.x();typeof t=="function"&&(this.j=t)}finally{e()}};fn.prototype.S=function(){if(1&this.f)
throw new Error("Cycle detected");this.f|=1,this.f&=-9,ba(this),ya(this),bt++;var e=de;return de=this,wp.bind(this,e)};fn.prototype.N=function(){2&this.f||(this.f|=2,this.u=Kn,Kn=this)};fn.prototype.d=
function(){this.x=void 0,this.f|=8,1&this.f||ui(this)};fn.prototype.dispose=function(){this.d()}});function Zt(e,t){H[e]=t.bind(null,H[e]||function(){})}function zn(e){if(Jo){var t=Jo;Jo=void 0,t()}Jo=e&&e.S()}function wa(e){var t=this,o=e.data,r=xp(o);r.name="ReactiveDom",r.value=o;var i=ie(function(){
for(var l=t,u=t.__v;u=u.__;)if(u.__c){u.__c.__$f|=4;break}var p=lt(function(){var d=r.value.value;return d===0?0:d===!0?"":d||""}),c=lt(function(){return!Array.isArray(p.value)&&!Zr(p.value)}),m=Yt(function(){
if(this.N=Ca,c.value){var d=p.value;l.__v&&l.__v.__e&&l.__v.__e.nodeType===3&&(l.__v.__e.data=d)}}),f=t.__$u.d;return t.__$u.d=function(){m(),f.call(this)},[c,p]},[]),s=i[0],a=i[1];return s.value?a.peek():
a.value}function Ep(e,t,o,r){var i=t in e&&e.ownerSVGElement===void 0,s=B(o);return{o:function(a,l){s.value=a,r=l},d:Yt(function(){this.N=Ca;var a=s.value.value;r[t]!==a&&(r[t]=a,i?e[t]=a:a!=null&&(a!==
!1||t[4]==="-")?e.setAttribute(t,a):e.removeAttribute(t))})}}function xp(e,t){return ie(function(){return B(e,t)},[])}function Tp(){ci(function(){for(var e;e=Sa.shift();)_a.call(e)})}function Ca(){Sa.
push(this)===1&&(H.requestAnimationFrame||Op)(Tp)}var _a,Xo,Jo,kp,Sa,Op,$e=v(()=>{Gt();R();pi();pi();kp=typeof window<"u"&&!!window.__PREACT_SIGNALS_DEVTOOLS__,Sa=[];Yt(function(){_a=this.N})();wa.displayName=
"ReactiveTextNode";Object.defineProperties(_e.prototype,{constructor:{configurable:!0,value:zs(w,null).constructor},type:{configurable:!0,value:wa},props:{configurable:!0,get:function(){var e=this;return{
data:{get value(){return e.value}}}}},__b:{configurable:!0,value:1}});Zt("__b",function(e,t){if(zn(),Xo=void 0,typeof t.type=="string"){var o,r=t.props;for(var i in r)if(i!=="children"){var s=r[i];s instanceof
_e&&(o||(t.__np=o={}),o[i]=s,r[i]=s.peek())}}e(t)});Zt("__r",function(e,t){if(e(t),t.type!==w){zn();var o,r=t.__c;r&&(r.__$f&=-2,(o=r.__$u)===void 0&&(r.__$u=o=(function(i,s){var a;return Yt(function(){
a=this},{name:s}),a.c=i,a})((function(i){return function(){var s;kp&&((s=this.y)==null||s.call(this)),i.__$f|=1,i.setState({})}})(r),typeof t.type=="function"?t.type.displayName||t.type.name:""))),Xo=
r,zn(o)}});Zt("__e",function(e,t,o,r){zn(),Xo=void 0,e(t,o,r)});Zt("diffed",function(e,t){zn(),Xo=void 0;var o;if(typeof t.type=="string"&&(o=t.__e)){var r=t.__np,i=t.props,s=o.U;if(s)for(var a in s){
var l=s[a];l===void 0||r&&a in r||(l.d(),s[a]=void 0)}if(r){s||(s={},o.U=s);for(var u in r){var p=s[u],c=r[u];p===void 0?(p=Ep(o,u,c,i),s[u]=p):p.o(c,i)}}}e(t)});Zt("unmount",function(e,t){if(typeof t.
type=="string"){var o=t.__e;if(o){var r=o.U;if(r){o.U=void 0;for(var i in r){var s=r[i];s&&s.d()}}}var a=t.__np;if(a){var l=t.props;for(var u in a)l[u]=a[u]}t.__np=void 0}else{var p=t.__c;if(p){p.__$f|=
8;var c=p.__$u;c&&(p.__$u=void 0,c.d());var m=p.__$m;if(m){p.__$m=void 0;for(var f;f=m.pop();)f[Symbol.dispose]&&f[Symbol.dispose]()}}}e(t)});Zt("__k",function(e){return Kt(e)});Zt("__h",function(e,t,o,r){
r<3&&(t.__$f|=2),e(t,o,r)});mn.prototype.shouldComponentUpdate=function(e,t){if(this.__R)return!0;var o=this.__$u,r=o&&o.s!==void 0;for(var i in t)return!0;if(this.__f||typeof this.u=="boolean"&&this.
u===!0){var s=2&this.__$f;if(!(r||s||4&this.__$f)||1&this.__$f)return!0}else if(!(r||4&this.__$f)||3&this.__$f)return!0;for(var a in e)if(a!=="__source"&&e[a]!==this.props[a])return!0;for(var l in this.
props)if(!(l in e))return!0;return!1};Op=function(e){queueMicrotask(function(){queueMicrotask(e)})}});function di(e){return/^(s3|https?):\/\//i.test(e)}function _t(e){return di(e)?{type:"file",url:e}:{type:"file",path:e}}var hn=v(()=>{"use strict"});function h(e,t,o,r,i){let s=t.replace(/\{(\w+)\}/g,(u,p)=>{let c=encodeURIComponent(o[p]);return(p==="path"||p==="folder")&&!di(String(o[p]))?c.replaceAll("%2F","/"):c}),a=Object.entries(o.query??{}).
filter(([,u])=>u!=null&&u!==""),l=new URLSearchParams(a.map(([u,p])=>[u,String(p)])).toString();return{method:e.toUpperCase(),path:l?`${s}?${l}`:s,body:r,headers:i}}function De(e){return new URL(`.${e}`,
location.href).href}var j,T,se,Ot,Ae,D=v(()=>{"use strict";hn();j="/v1/channels/{channel}",T=`${j}/layers/{layer}`,se=`${j}/schedule`,Ot=`${j}/outputs/{output}`,Ae={"If-None-Match":"*"}});function gn(){return Me.value?{Authorization:`Bearer ${Me.value}`}:{}}function xa(e){sessionStorage.setItem(Yn(),e),Me.value=e}function Oa(){Me.value=null,location.reload()}function Ho(e,t=!1){sessionStorage.
clear(),localStorage.removeItem(Uo),e?t?localStorage.setItem(Uo,e):sessionStorage.setItem(Yn(),e):localStorage.setItem(Ea,String(Date.now())),Oa()}var Uo,Ea,Yn,Ap,Me,xe,Qt,M,ct,Ge,ka,U=v(()=>{"use str\
ict";$e();Uo="lamina.token",Ea="lamina.signed-out",Yn=()=>Uo+(localStorage.getItem(Ea)??""),Ap=()=>sessionStorage.getItem(Yn())??localStorage.getItem(Uo),Me=B(Ap()),xe=B(null),Qt=B(null),M=lt(()=>xe.value!==
null&&xe.value.role!=="viewer"),ct=lt(()=>xe.value?.role==="admin"),Ge=lt(()=>M.value&&!xe.value?.channels);ka=Yn();for(let e of["storage","pageshow"])addEventListener(e,()=>{Yn()!==ka&&(sessionStorage.
removeItem(ka),Oa())})});async function ze({method:e,path:t,body:o,headers:r},i){let s=o!==void 0&&!(o instanceof File),a=await fetch(De(t),{method:e,body:s?JSON.stringify(o):o,headers:{...gn(),...s&&{"Content-Type":"applicat\
ion/json"},...r},cache:"no-store",...i});if(!a.ok)throw W.read(a.status,await a.text());return a}async function G(e,t){let o=await(await ze(e,{signal:t})).text();return o?JSON.parse(o):void 0}async function yn(e,t,o){
let r=[];for(let i=e.path;i;){let s=await ze({...e,path:i},{signal:t});r=r.concat(await s.json()),i=/<([^>]+)>;\s*rel="next"/.exec(s.headers.get("Link")??"")?.[1],o?.(r)}return r}function St(e){return new Promise(
t=>setTimeout(t,e))}var W,pe=v(()=>{"use strict";D();U();W=class e extends Error{constructor(o,r,i=[{field:"",detail:r}]){super(r);this.status=o;this.faults=i}status;faults;get isPassing(){return[0,502,
503,504].includes(this.status)}static from(o){return o instanceof e?o:new e(0,"The server does not answer.")}static read(o,r){try{let{detail:i,field:s,errors:a}=JSON.parse(r);if(i)return new e(o,i,a?.
length?a:[{field:s??"",detail:i}])}catch{}return new e(o,`The server answered with status ${o}.`)}}});function Pp(e){if("SharedWorker"in globalThis){let r=new SharedWorker(import.meta.url,{type:"module"});return r.onerror=e,r.port}let{port1:t,port2:o}=new MessageChannel;return xo(o),t}function Ta(e,t){
return new Promise(o=>{let r=Pp(s),i=a=>r.postMessage(a);function s(){i(null),r.close(),o()}r.onmessage=({data:a})=>a?t(a):s(),e.onabort=s,i({url:De(h("get","/v1/events",{query:{meters:!0}}).path),headers:gn()})})}
var Aa=v(()=>{"use strict";D();Vr();U()});function ot(e){let t=new Map;return o=>t.get(o)??t.set(o,B(e)).get(o)}function La(){return qo.signal}function Tt(e=$p){return Wo.add(e),Ra(),new Promise(t=>mi.push(t))}async function Dp(e){let t=AbortSignal.
timeout(Rp),o=s=>({...s,readAt:performance.now()}),[r]=e;if(e.length===1&&typeof r=="string"&&ee.value?.some(({name:s})=>s===r)){let s=await G(h("get",j,{channel:r}),t).catch(()=>null);if(s){ee.value=
ee.value.map(a=>a.name===r?o(s):a);return}}(!xe.value||me.value)&&(xe.value=await G(h("get","/v1/me",{}),t));let i=await G(h("get","/v1/channels",{}),t);ee.value=i.map(o).sort((s,a)=>s.name.localeCompare(
a.name,"en",{numeric:!0}))}async function Mp(){for(;;){Wo.size===0&&await new Promise(o=>Ra=o);let[e,t]=[[...Wo],mi];Wo.clear(),mi=[];try{await Dp(e),qo.signal.aborted&&(qo=new AbortController),me.value=
Qt.value=null}catch(o){jo.abort(),W.from(o).status===401?Qt.value=Me.value?"The server no longer accepts this token.":"":(qo.abort(),me.value??=new Date)}t.forEach(o=>o()),await St(Lp)}}function Np(e){
e.type==="state"?(Zn.value++,Tt(),G(h("get","/v1/me",{})).then(t=>xe.value=t,W.from)):e.type==="meters"?Qn(e.channel).value=e.resource:(e.type.startsWith("schedule_")&&fi(e.channel).value++,e.type==="\
as_run"&&eo(e.channel).value++,Tt(e.channel))}function $a(){return!document.hidden&&Qt.value===null}async function Bp(){for(;;await St(Pa/2))!$a()||me.value||(jo=new AbortController,await Ta(jo.signal,
Np),Tt())}function Da(){Tt(),Mp(),Bp(),setInterval(()=>$a()&&void Tt(),Pa),document.addEventListener("visibilitychange",()=>document.hidden?jo.abort():void Tt())}var Pa,Rp,Lp,ee,me,Zn,Qn,fi,eo,$p,Wo,mi,
Ra,jo,qo,te=v(()=>{"use strict";$e();D();pe();Aa();U();Pa=1e3,Rp=5e3,Lp=30,ee=B(null),me=B(null),Zn=B(0);Qn=ot(null),fi=ot(0),eo=ot(0),$p=Symbol(),Wo=new Set,mi=[],Ra=()=>{},jo=new AbortController,qo=
new AbortController});async function Ma(){for(;!wt.value;)try{wt.value=await G(h("get","/openapi.json",{}))}catch{await St(1e3)}}function V(e){return{$ref:`#/components/schemas/${e}`}}function hi(e){return e.slice(e.lastIndexOf(
"/")+1)}function Q({$ref:e,...t}){let o=t.oneOf?.filter(({type:l})=>l!=="null"),r=[t.type??[]].flat(),i=r.includes("null")||o?.length!==t.oneOf?.length,s=e?wt.value?.components.schemas[hi(e)]:o?.length===
1?o[0]:void 0;if(!s)return{...t,nullable:i,type:r.find(l=>l!=="null")};let a=Q(s);return{...a,...t,type:a.type,oneOf:a.oneOf,nullable:i||a.nullable}}function Se(e,t){let{properties:o,...r}=Q(e);return{
...r,properties:Object.fromEntries(Object.entries(o??{}).filter(([i])=>t(i)))}}function Na({parameters:e=[],requestBody:t,responses:o}){let r=e.map(({name:l,schema:u,description:p})=>({name:l,path:l,schema:{
...u,description:p}})),i=Object.entries(o).flatMap(([l,u])=>l==="default"?[]:[u]),s=[t,...i].flatMap(l=>Object.values(l?.content??{})).map(({schema:l={}})=>({prefix:"",schema:l})),a=new Set;for(let{prefix:l,
schema:u}of s){let{properties:p,oneOf:c,items:m,additionalProperties:f}=Q(u),d=p??c??m??f;if(!a.has(d)){a.add(d);for(let[g,_]of Object.entries(p??{}))r.push({name:g,path:l+g,schema:_}),s.push({prefix:`${l}${g}\
.`,schema:_});for(let g of[...c??[],m,f])typeof g=="object"&&s.push({prefix:l,schema:g})}}return r}var wt,he=v(()=>{"use strict";$e();D();pe();wt=B(null)});function ae(e){let t=Math.max(0,Math.round(e)),[o,r]=[Math.floor(t/3600),Math.floor(t/60)%60];return`${o?`${o}:${en(r)}`:r}:${en(t%60)}`}function Fe(e){let t=new Date(e);return`${en(t.getHours())}:${en(
t.getMinutes())}:${en(t.getSeconds())}`}function ge(e){let t=new Date(e);return`${t.getFullYear()}-${en(t.getMonth()+1)}-${en(t.getDate())}`}function Ve(e,t){return ge(e)===ge(t)?Fe(e):`${Fp.format(new Date(
e))} ${Fe(e)}`}function Ba(e,t){let o=Math.min(4,Math.max(0,Math.floor(Math.log10(e)/3)));return`${(e/1e3**o).toFixed(o>1?1:0)} ${["","k","M","G","T"][o]}${t}`}function Pt(e){return e===void 0||e<=-70?
"\u2212\u221E":e.toFixed(1).replace("-","\u2212")}function oe(e,t){return`${e.toLocaleString("en")} ${t}${e===1?"":"s"}`}function L(e){let t=(o,r)=>Ip.get(o)??(r===0?o.replace(/^./,i=>i.toUpperCase()):
o);return e.split("_").map(t).join(" ")}function vn(e){if(/(bit|mux_)rate$/.test(e))return{stem:e,unit:"bit/s"};if(e==="hz")return{stem:"frequency",unit:"Hz"};let[t,o]=Object.entries(Jp).find(([r])=>e.
endsWith(`_${r}`))??[];return{stem:t?e.slice(0,-t.length-1):e,unit:o}}function Go(e){return typeof e=="string"?e:`${e.width}\xD7${e.height}p${e.rate}`}function Ie(e){return e.slice(e.lastIndexOf("/")+
1)}function Xp(e){return Ie(/^s3:/i.test(e)?e:e.replace(/[?#].*/,""))||e}function ut({series:e,season:t,episode:o,title:r}){let i=[t&&`S${t}`,o&&`E${o}`].filter(Boolean).join(" ");return[e,i,r!==e&&r].
filter(Boolean).join(" \xB7 ")}function Ne(e){switch(e?.type){case void 0:return"Empty";case"file":return e.url?Xp(e.url):Ie(e.path??"");case"stream":return e.url;case"html":return e.path?Ie(e.path):e.
url??"Page";case"color":return`Color ${e.color}`;case"text":return e.text||L(e.value?.type??"text");case"route":return`Channel ${e.channel}${e.layer==null?"":`, layer ${e.layer}`}${e.bus?`, bus ${e.bus}`:
""}${(e.delay_s??0)>=1?`, ${ae(e.delay_s)} later`:""}`;case"playlist":return e.watch?`Folder ${e.watch}`:`Playlist of ${e.items?.length??0}`;default:return L(e.type)}}function pt(e){return"title"in e&&
e.title||Ne(e)}var en,Fp,Fa,At,Ip,Jp,I=v(()=>{"use strict";en=e=>String(e).padStart(2,"0");Fp=new Intl.DateTimeFormat("en",{month:"short",day:"numeric"});Fa=e=>Ba(e,"bit/s"),At=e=>Ba(e,"B");Ip=new Map(
`AAC AC-3 AMCP API ATSC AV1 BT.601 BT.709 BT.2020 CSV DNxHR DVB FEC FFV1 fMP4 GPU H.264 HEVC HLG HLS HQ HQX HTML ID JSON
   LB LT LUT M3U MP2 MPEG-2 NVENC OGraf OSC P3 PCM PID PMT PQ ProRes QSV RTMP SCTE-35 SDR SQ SRT TS UDP URL VAAPI XML XMLTV YCgCo`.split(/\s+/).map(e=>[e.toLowerCase().replace(/\W/g,""),e]));Jp={px_s:"\
px/s",px:"px",s:"s",ms:"ms",db:"dB",hz:"Hz",deg:"\xB0",lufs:"LUFS",mb:"MB"}});function Pe(e){return Object.values(e.layers).sort((t,o)=>t.number-o.number)}function Rt({buses:e={}}){return[Xe,...Object.keys(e).sort((t,o)=>t.localeCompare(o,"en",{numeric:!0}))]}function Ye(e){return(Math.
floor((Pe(e).at(-1)?.number??0)/10)+1)*10}function Ue(e,t){return e.status.schedule?.layer===t.number}function bn({status:e}){return e.state!=="playing"&&e.state!=="paused"||!e.item}function Ko({format:e=""}){
return Go(e)}function Ia({format:e="",aspect:t}){return typeof e!="string"?e.width/e.height:/^(480|576)/.test(e)&&t!=="16:9"?4/3:16/9}function Up({format:e=""}){let t=typeof e=="string"?e.replace(/^\d+[pi]/,
""):e.rate,[o=1,r=1]=t.split("/").map(Number),i=Number.isInteger(o)?o/r:Math.round(o)/1.001;return typeof e=="string"&&e.includes("i")?i/2:i}function gi(e){return e.clock==="manual"?0:Math.max(0,Vo.value-
e.readAt)/1e3}function Ze(e){return Date.parse(e.epoch??"")+e.status.frame/Up(e)*1e3}function _n(e){return Ze(e)+gi(e)*1e3}function Sn({source:e,status:t}){return e?.type==="playlist"&&e.items?.find(({
id:o})=>o===t.item)||e}function zo({source:e,status:t}){return e?.type==="html"?e:t.page?.source?{...t.page.source,type:"html"}:void 0}function He(e,t){if(Ue(e,t)){let r=e.status.schedule?.on_air;return r?
r.title||r.source:"Gap in the schedule"}let o=Sn(t);return o?.type==="playlist"?t.status.item??Ne(o):o?pt(o):Ne(o)}function yi(e,t){let o=e?.type==="file"?e:{},[r,i]=[o.in_s??0,o.speed??1];return{from:r,
to:Math.min(o.out_s??1/0,t,r+(o.duration_s??1/0)*i),speed:i}}function Lt(e,t){let{state:o,position_s:r,duration_s:i}=t.status;if(Ue(e,t)){let{remaining_s:p,on_air:c}=e.status.schedule;if(p==null)return null;
let[m,f]=[(c?.duration_s??0)+p,Math.max(0,p-gi(e))];return{from:0,to:m,position:m-f,left:f}}if(r==null||!i)return null;let{from:s,to:a,speed:l}=yi(Sn(t),i),u=Math.min(a,r+(o==="playing"?gi(e)*l:0));return{
from:s,to:a,position:u,left:o==="ended"?0:(a-u)/l}}function tn(e){let t=Pe(e);return t.find(o=>Ue(e,o))??t.find(({source:o,status:r})=>r.duration_s||r.feed||o?.type==="playlist")??t.find(({source:o})=>o)??
t[0]}var Vo,Xe,z=v(()=>{"use strict";$e();te();I();Vo=B(performance.now());setInterval(()=>document.hidden||me.value||(Vo.value=performance.now()),250);Xe="main"});function Ja(){return location.hash.split("/").slice(1).filter(Boolean)}function Qe(e,t="live"){return`#/channels/${e}/${t}`}var $t,Dt=v(()=>{"use strict";$e();$t=B(Ja());addEventListener("hashchange",
()=>$t.value=Ja())});function to(e){return`'${e.replaceAll("'","'\\''")}'`}function Ua({method:e,body:t,headers:o},r,i){let s=["curl","-X",e,to(r)];i&&s.push(Xa);for(let[a,l]of Object.entries(o??{}))s.push("-H",to(`${a}: ${l}`));
return t instanceof File?s.push("--data-binary",to(`@./${t.name}`)):t!==void 0&&s.push("-d",to(JSON.stringify(t))),s.join(" ")}function Ha(e,t,o){return e.replace(/'?localhost:9400\/([^\s']*)'?/g,(r,i)=>to(
t+i)+(o?` ${Xa}`:""))}var Xa,vi=v(()=>{"use strict";Xa='-H "Authorization: Bearer $LAMINA_TOKEN"'});function K(e){e&&(rt.value=e.message)}async function fe(e,t){bi.value=e,rt.value=null;let o=null;try{let r=await G(e,La());t?.(r)}catch(r){o=W.from(r)}return await Tt(/^\/v1\/channels\/([^/?]+)/.exec(
e.path)?.[1]),o}function no(e){let[t,o]=S([]),r=ne({faults:t,isGone:!1}).current,i=()=>{r.faults.length>0&&(rt.value=`${e}: ${r.faults.map(({detail:a})=>a).join(" ")}`)};return ue(()=>()=>{r.isGone=!0,
i()},[]),[t,a=>{r.faults=a,r.isGone?i():o(a)}]}function we(e,t){let[o,r]=S({});return Z(()=>{let i=new AbortController,{signal:s}=i;return e(s).then(a=>s.aborted||r({value:a}),a=>s.aborted||r(({value:l})=>({
value:l,refusal:W.from(a)}))),()=>i.abort()},[...t,Zn.value]),o}function We(e){let[t,o]=S(0);return Z(()=>{let r=setInterval(()=>document.hidden||o(i=>i+1),e);return()=>clearInterval(r)},[e]),t}function wn(e,t){
let[o,r]=S(null),i=ne({next:null,isBusy:!1}).current;async function s(a){if(r({value:a}),i.next=t(a),!i.isBusy){i.isBusy=!0;for(let l;l=i.next;){i.next=null;let u=await fe(l);K(u),u?.isPassing&&(i.next=
null)}i.isBusy=!1,r(null)}}return[o?o.value:e,a=>{s(a)}]}var bi,rt,re=v(()=>{"use strict";$e();R();pe();te();bi=B(null),rt=B(null)});function n(e,t,o,r,i,s){t||(t={});var a,l,u=t;if("ref"in u&&typeof e!="function")for(l in u={},t)l=="ref"?a=t[l]:u[l]=t[l];var p={type:e,props:u,key:o,ref:a,__k:null,__:null,__b:0,__e:null,__c:null,constructor:Hp,
__v:--Wp,__i:-1,__u:0};return(i||s)&&(p.__source=i,p.__self=s),H.vnode&&H.vnode(p),p}var Hp,Wp,y=v(()=>{Gt();Gt();Hp=Symbol.for("pv"),Wp=0});async function qp(e){if(window.isSecureContext)return navigator.clipboard.writeText(e);let t=r=>{r.clipboardData?.setData("text/plain",e),r.preventDefault()};document.addEventListener("copy",t);let o=document.
execCommand("copy");if(document.removeEventListener("copy",t),!o)throw new Error("not copied")}function it({text:e,children:t,onCopied:o}){let[r,i]=S(!1);async function s(){try{await qp(await e()),i(!0),
setTimeout(()=>i(!1),1500),o?.()}catch(a){K(a instanceof W?a:new W(0,"The browser did not allow copying."))}}return n("button",{type:"button",class:"quiet copy",onClick:()=>{s()},children:r?"Copied":t})}
function Cn({call:e,onCopied:t}){return n(it,{text:()=>Ua(e(),De(e().path),Me.value!==null),onCopied:t,children:"Copy as curl"})}var Mt=v(()=>{"use strict";R();D();pe();vi();U();re();y()});function A({call:e,children:t,confirm:o,inTurn:r,label:i,shortcut:s,onReply:a=K,...l}){let[u,p]=S(null),c=ne(!1);if(ue(()=>{if(!u)return;let _=setTimeout(()=>p(null),jp),b=({key:E})=>{E==="Escape"&&p(
null)};return addEventListener("keydown",b),()=>{clearTimeout(_),removeEventListener("keydown",b)}},[u]),!M.value)return null;let m=()=>typeof e=="function"?e():e,f=u!==null&&u.path===m().path;async function d(){
if(c.current)return;if(o&&!f)return p({at:performance.now(),path:m().path});if(f&&performance.now()-u.at<Gp)return;p(null),c.current=!0;let _=async()=>a(await fe(m()));await(r?Wa=Wa.then(_):_()),c.current=
!1}function g(_){_.preventDefault();let{left:b,bottom:E}=_.currentTarget.getBoundingClientRect();_i.value={call:m(),left:Math.min(b,innerWidth-330),top:Math.min(E+2,innerHeight-80)}}return n("button",
{type:"button",class:`${l.class??""} ${f?"armed":""}`,title:[i,o&&"(press twice)",s&&`[${s}]`].filter(Boolean).join(" ")||void 0,"aria-label":f?"Press again to confirm":i,"aria-keyshortcuts":s,"aria-p\
ressed":l.pressed,disabled:l.disabled,onClick:()=>{d()},onBlur:()=>p(null),onContextMenu:g,children:n("span",{children:t})})}function qa(){let e=ne(null),t=_i.value;if(Z(()=>e.current?.querySelector("\
button")?.focus(),[t]),!t)return null;let o=()=>{_i.value=null};return n("div",{ref:e,class:"menu",style:{left:`${t.left}px`,top:`${t.top}px`},onFocusOut:o,onKeyDown:({key:r})=>r==="Escape"&&o(),children:[
n("code",{class:"clipped",children:[t.call.method," ",t.call.path]}),n(Cn,{call:()=>t.call,onCopied:o})]})}var jp,Gp,_i,Wa,ye=v(()=>{"use strict";$e();R();U();Mt();re();y();jp=4e3,Gp=400,_i=B(null),Wa=
Promise.resolve()});function ja({children:e}){let t=me.value!==null,o=ne(null);return t&&(o.current??=document.activeElement),ue(()=>{t||(o.current?.focus({preventScroll:!0}),o.current=null)},[t]),n("fieldset",{class:"vi\
ew",disabled:t,children:e})}var Ga=v(()=>{"use strict";R();te();y()});function O({tone:e,title:t,children:o}){return n("span",{class:`badge ${e}`,title:t??void 0,children:typeof o=="string"?n(C,{title:t??void 0,children:o}):o})}function zp({text:e,shareSeen:t}){let o=Array.
from(Kp.segment(e),({segment:i})=>i),r=o.slice(-Math.min(Vp,Math.ceil(o.length*t/2))).join("");return n("span",{class:"ends","aria-hidden":!0,"data-start":e,"data-end":r})}function C({children:e,title:t=e,
...o}){let r=ne(null),[i,s]=S(1),a=i<1;return ue(()=>{let l=r.current,u=new ResizeObserver(()=>s(l.clientWidth/l.scrollWidth||1));return u.observe(l),()=>u.disconnect()},[e]),n("span",{ref:r,class:`cl\
ipped ${a?"cut":""} ${o.class??""}`,title:t,children:[e,a&&n(zp,{text:e,shareSeen:i})]})}function $({title:e,children:t}){return n("div",{class:"empty",children:[n("strong",{children:e}),t]})}function Y({
children:e,id:t,isRevealed:o}){return e?n("p",{class:"complaint",role:"alert",id:t,ref:o?Yp:void 0,children:e}):null}function ve({isOn:e,set:t,shortcut:o,children:r,...i}){return n("button",{type:"but\
ton",class:i.class,"aria-pressed":e,"aria-keyshortcuts":o,title:o&&`[${o}]`,onClick:()=>t(!e),children:r})}function oo({href:e,isCurrent:t,shortcut:o,children:r}){return n("a",{class:"tab",href:e,"ari\
a-current":t?"page":void 0,"aria-keyshortcuts":o,children:r})}var Vp,Kp,Yp,N=v(()=>{"use strict";R();y();Vp=18,Kp=new Intl.Segmenter;Yp=e=>{requestAnimationFrame(()=>e?.scrollIntoView({block:"nearest"}))}});function Nt({title:e,onClose:t,children:o}){let[r,i]=[ne(null),Mo()];return ue(()=>{let s=r.current;return s.showModal(),()=>s.close()},[]),n("dialog",{ref:r,"aria-labelledby":i,onClose:t,children:[n(
"h2",{id:i,children:e}),o]})}function F({dialog:e,children:t,label:o,shortcut:r,...i}){let[s,a]=S(!1);return M.value?n(w,{children:[n("button",{type:"button",class:i.class,"aria-label":o,"aria-keyshor\
tcuts":r,title:r&&`[${r}]`,onClick:()=>a(!0),children:t}),s&&e(()=>a(!1))]}):null}var be=v(()=>{"use strict";R();U();y()});function Zo(){return document.activeElement?.matches(Va)||Yo?.isConnected===!1}function Ka(){return[...document.querySelectorAll("[aria-keyshortcuts]")]}function Zp(e){let t=e.target;if(["Enter","Esca\
pe","Tab"].includes(e.key)&&(Yo=null),e.ctrlKey||e.metaKey||e.altKey||me.value||Zo()||document.querySelector("dialog[open]")||(t.matches("select, [type=range]")&&/^(\S|Home|End)$/.test(e.key)&&e.preventDefault(),
e.repeat))return;let o=Ka().find(r=>r.getAttribute("aria-keyshortcuts")?.toLowerCase()===e.key.toLowerCase());o&&(e.preventDefault(),o.click())}function za(){let[e,t]=S(null);return Z(()=>{let o=new AbortController,
{signal:r}=o;addEventListener("keydown",Zp,{signal:r}),addEventListener("input",({target:i})=>Yo=i.closest(Va),{signal:r});for(let i of["pointerdown","hashchange"])addEventListener(i,()=>Yo=null,{signal:r});
return()=>o.abort()},[]),n(w,{children:[n("button",{type:"button",class:"quiet","aria-keyshortcuts":"?",onClick:()=>t(Ka()),children:"Keys"}),e&&n(Nt,{title:"Keys in this view",onClose:()=>t(null),children:[
n("dl",{class:"keys",children:e.map(o=>n("div",{children:[n("dt",{children:n("kbd",{children:o.getAttribute("aria-keyshortcuts")})}),n("dd",{children:o.getAttribute("aria-label")??o.textContent})]}))}),
n("footer",{children:[n("span",{class:"dim grow",children:"Right-click a button to copy its request as curl."}),n("button",{type:"button",onClick:()=>t(null),children:"Close"})]})]})]})}var Va,Yo,Si=v(
()=>{"use strict";R();te();be();y();Va="textarea, input:not([type=range], [type=checkbox])",Yo=null});function Oe(e){return typeof e=="object"&&e!==null&&!Array.isArray(e)}var kn=v(()=>{"use strict"});function Ya(e,t){let{properties:o}=e;if(!o?.bus)return e;let r=o.channel?t.channel:$t.value[1],i=ee.value?.find(({name:a})=>a===r);if(!i)return e;let s=new Set([...Rt(i),t.bus??[]].flat());return{...e,
properties:{...o,bus:{...o.bus,enum:[...s],verbatim:!0}}}}var Za=v(()=>{"use strict";te();z();Dt()});async function En(){Qa.abort();let{signal:e}=Qa=new AbortController;wi=1/0;try{let t=await yn(h("get","/v1/media",{query:{limit:500}}),e,o=>{Re.value.isWhole||(Re.value={files:o,isWhole:!1})});Re.value=
{files:t,isWhole:!0}}catch(t){if(e.aborted)return;Re.value={...Re.value,error:W.from(t).message}}wi=performance.now()+Math.max(Qp,Re.value.files.length*ed)}function xn(){Z(()=>{let e=()=>{!document.hidden&&
performance.now()>=wi&&En()};e();let t=setInterval(e,500);return()=>clearInterval(t)},[])}var Qp,ed,Re,Qo,Qa,wi,nn=v(()=>{"use strict";$e();R();D();pe();Qp=3e3,ed=6,Re=B({files:[],isWhole:!1}),Qo=lt(()=>new Map(
Re.value.files.map(e=>[e.path,e]))),Qa=new AbortController,wi=0});function st(e){return e.normalize("NFKD").replace(/[\u0300-\u036f]/g,"").toLowerCase().toUpperCase()}function On(e){return st(e).split(/\s+/).filter(Boolean)}var ro=v(()=>{"use strict"});function er(e,t=""){if(!e.trim())return;let o=e.trim().replace("\u2212","-");return t&&o.toLowerCase().endsWith(t.toLowerCase())&&(o=o.slice(0,-t.length).trim()),/^-?[1-9]\d{0,2}((,\d{3}){2,}|(\s\d{3})+)$/.
test(o)&&(o=o.replace(/[,\s]/g,"")),/^[-+]?[1-9]\d{0,2},\d{3}$/.test(o)||(o=o.replace(",",".")),o&&Number.isFinite(Number(o))?Number(o):e}function el(e){let t=/^([-−])?(?:(\d+):(?=[0-5]\d:))?(\d+):([0-5]\d(?:[.,]\d+)?)$/.
exec(e.trim());if(!t)return er(e,"s");let[,o,r=0,i,s=""]=t;return(o?-1:1)*(Number(r)*3600+Number(i)*60+Number(s.replace(",",".")))}function tl(e){let[,t="",o=""]=/^(.*?)([kmg]?)(?:bit\/s|bit|b\/s|bps)?$/i.
exec(e.trim())??[],r=er(t);return typeof r!="number"?e.trim()?e:void 0:Math.round(r*1e3**["","k","m","g"].indexOf(o.toLowerCase()))}function nl(e){let[,t,o,r=0,i]=/^(\d\d?)(?::(\d\d)(?::(\d\d))?)?\s*(?:([ap])m)?$/i.
exec(e.trim())??[];return(i?Number(t)<=12:o)?[i?Number(t)%12+(i.toLowerCase()==="p"?12:0):t,o??0,r].map(a=>td(Number(a))).join(":"):e.trim()||void 0}function ol(e){return Ci(e.replace(/(?<=\d),(?=\d)/,
"."))}function rl(e){return e.trim().replace(/^(?=([\da-f]{2}){3,4}$)/i,"#")||void 0}function Ci(e){try{return JSON.parse(e)}catch{return e.trim()||void 0}}var td,il=v(()=>{"use strict";td=e=>String(e).
padStart(2,"0")});function qe(e,t){let o={};for(let r of new Set([...Object.keys(e),...Object.keys(t)])){let[i,s]=[e[r]??null,t[r]??null];JSON.stringify(i)!==JSON.stringify(s)&&(o[r]=Oe(i)&&Oe(s)&&i.type===s.type?qe(i,
s):s)}return o}function Ce(e){return typeof e=="number"?String(Number(e.toPrecision(12))):typeof e=="string"?e:e==null?"":JSON.stringify(e)}function Tn(e,t){return e?`${e}.${t}`:t}function dt(e,t){return t===
""||e===t||e.startsWith(`${t}.`)||e.startsWith(`${t}[`)}var et=v(()=>{"use strict";kn()});function Ei({id:e,isInvalid:t}){return t?{id:e,"aria-invalid":!0,"aria-describedby":`${e}-fault`}:{id:e}}function Ct(e){let{id:t,schema:o,value:r,onChange:i,parse:s,suggest:a,lines:l}=e,[u,p]=S(null),
c=Gn(ki),m=()=>{c&&u!==null&&i(s(u)),p(null)},f=u??Ce(r),d={...Ei(e),value:f,placeholder:Ce(o.default),autocomplete:"off",spellcheck:!1,onBlur:({currentTarget:g})=>queueMicrotask(()=>g.isConnected&&g.
matches(":enabled")&&g!==document.activeElement&&m()),onInput:({currentTarget:g})=>{p(g.value),c||i(s(g.value))},onKeyDown:({key:g})=>{g==="Escape"&&p(null),g==="Enter"&&!l&&m()}};return l?n("textarea",
{...d,rows:l}):e.type?n("input",{...d,type:e.type,step:1}):o.format==="password"?n("input",{...d,type:"password"}):a?n(w,{children:[n("input",{...d,type:"text",list:`${t}-list`}),n("datalist",{id:`${t}\
-list`,children:a(f).map(g=>n("option",{value:g,label:g.normalize()}))})]}):n("input",{...d,type:"text"})}function rd(e){xn();let{files:t}=Re.value;return n(Ct,{...e,parse:i=>Qo.value.has(i)?i:e.parse(
i),suggest:i=>t.filter(({path:s})=>st(s).includes(st(i))).slice(0,od).map(({path:s})=>s)})}function id(e){let t=Ce(e.value??e.schema.default);return n(w,{children:[n("input",{type:"color","aria-label":"\
Pick",value:/^#[0-9a-f]{6}/i.exec(t)?.[0]??"#000000",onChange:({currentTarget:o})=>e.onChange(o.value+t.slice(7))}),n(Ct,{...e})]})}function tr(e){let{schema:t,value:o,options:r,onChange:i}=e,s=r.indexOf(
o??t.default),a=l=>l===!0?"Yes":l===!1?"No":t.verbatim?Ce(l):L(Ce(l));return n("select",{...Ei(e),value:s,onChange:({currentTarget:l})=>i(r[Number(l.value)]),children:[(t.nullable||s<0)&&n("option",{value:-1,
children:t.discriminator?t.nullable?"None":"Choose\u2026":"Default"}),r.map((l,u)=>n("option",{value:u,children:a(l)}))]})}function sd(e){let t=Ce(e.value);return n(Ct,{...e,type:"datetime-local",value:t&&
`${ge(t)}T${Fe(t)}`,parse:o=>Date.parse(o)?new Date(o).toISOString():void 0})}function ad(e){let t=Oe(e.value)?Go(e.value):e.value;return n(Ct,{...e,value:t,parse:ol,suggest:()=>nd})}function ld(e){let{
unit:t}=vn(e.name);return n(Ct,{...e,parse:t==="s"?el:t==="bit/s"?tl:r=>er(r,t)})}function sl(e){let{name:t,schema:o,value:r,onChange:i}=e,s=Gn(io);if(Array.isArray(o.enum))return n(tr,{...e,options:o.
enum});if(o.type==="boolean"&&o.nullable)return n(tr,{...e,options:[!0,!1]});if(o.type==="boolean"){let p=(r??o.default)===!0;return n("input",{...Ei(e),type:"checkbox",checked:p,onChange:()=>i(!p)})}
if(o.type==="number"||o.type==="integer")return n(ld,{...e});if(t==="format"&&o.oneOf)return n(ad,{...e});if(o.type!=="string")return n(Ct,{...e,parse:Ci,lines:t==="data"?4:void 0});if(o.format==="dat\
e-time")return n(sd,{...e});if(/^(start_|last_)?time$/.test(t)&&!s)return n(Ct,{...e,parse:nl});let a=p=>p||o.default!==void 0?p:void 0,l=p=>a(p.trim()),u=Ce(o.gddType);return u.includes("color")||Ce(
o.pattern).startsWith("^#")?n(id,{...e,parse:rl}):/(^|_)path$/.test(t)||u.startsWith("file-path")?n(rd,{...e,parse:l}):t==="text"||u==="multi-line"?n(Ct,{...e,parse:a,lines:3}):n(Ct,{...e,parse:s?a:l})}
var nd,od,ki,io,nr=v(()=>{"use strict";Gt();R();nn();kn();ro();I();il();et();y();nd=["1080p50","1080p25","1080p59.94","1080p29.97","1080i50","1080i59.94","720p50","720p25","2160p50","576i50"],od=30,ki=
ri(!1),io=ri(!1)});function ud(e){return e.discriminator?{type:Object.keys(e.discriminator.mapping)[0]}:e.default??e.enum?.[0]??(e.properties?{}:e.type==="string"?"":0)}function Oi({name:e,schema:t}){return Ce(t.title)||
L(vn(e).stem)}function pd(e,t){return e.replace(/`.*?`|".*?"|(?<= )\w+_\w+(?![^\s,;])/g,o=>t.includes(o)?L(vn(o).stem):o)}function Ti({of:e,id:t}){let o=({detail:s})=>t?s.replace(/^[\w.[\]]+: (.)/,(a,l)=>l.
toUpperCase()):s,[r,i]=[e.filter(({isHint:s})=>!s),e.find(({isHint:s})=>s)];return n(w,{children:[n(Y,{id:t,isRevealed:t!==void 0,children:r.map(o).join(" ")}),i&&n("p",{class:"hint caution",role:"sta\
tus",children:i.detail})]})}function Ai({children:e,...t}){let[o,{unit:r}]=[Mo(),vn(t.name)];return n("div",{class:"field",title:Ce(t.schema.description).replaceAll("`",""),children:[n("label",{for:o,
children:Oi(t)}),n("div",{class:"control",children:[e(o),r&&n("span",{class:"unit",children:r})]}),n(Ti,{of:t.faults,id:`${o}-fault`})]})}function mt({label:e,faults:t,open:o=!1,children:r}){let[i,s]=S(
o);return Z(()=>{t.length>0&&s(!0)},[t.length]),n("details",{class:"fold",open:i,onToggle:({currentTarget:a})=>s(a.open),children:[n("summary",{children:e}),i&&n("div",{role:"group","aria-label":e,children:r})]})}
function dd(e){let{mapping:t}=e.schema.discriminator,o=Oe(e.value)?Ce(e.value.type):void 0,r=o&&t[o],i=Se({$ref:r},a=>a!=="type"&&a!=="items"),s=a=>e.onChange(a?{type:a}:void 0);return n(w,{children:[
n(Ai,{...e,faults:r?[]:e.faults,children:a=>n(tr,{...e,id:a,value:o,options:Object.keys(t),onChange:s})}),r&&n("div",{class:"nested",children:n(tt,{...e,schema:i,value:e.value})},o)]})}function md(e){
let{value:t,onChange:o,faults:r}=e;return n(w,{children:[n(Ai,{...e,faults:Oe(t)?[]:r,children:i=>n("input",{id:i,type:"checkbox",checked:Oe(t),onChange:()=>o(t?void 0:{})})}),Oe(t)&&n("div",{class:"n\
ested",children:n(tt,{...e,value:t})})]})}function fd(e){let{path:t,faults:o,onChange:r}=e,[i,s]=[Q(e.schema.items),Array.isArray(e.value)?e.value:[]],a=o.filter(l=>!s.some((u,p)=>dt(l.field,`${t}[${p}\
]`)));return n(mt,{label:Oi(e),faults:o,open:s.length>0&&s.length<al,children:[s.map((l,u)=>n("div",{class:"entry",children:[n("div",{class:"grow",children:n(xi,{name:String(u+1),schema:i,value:l,onChange:p=>r(
s.with(u,p??null)),path:`${t}[${u}]`,faults:o.filter(p=>dt(p.field,`${t}[${u}]`))})}),n("button",{type:"button",class:"quiet","aria-label":`Remove ${u+1}`,onClick:()=>r(s.length>1||!e.schema.nullable?
s.toSpliced(u,1):void 0),children:"\xD7"})]})),n("button",{type:"button",onClick:()=>r([...s,ud(i)]),children:"Add"}),n(Ti,{of:a})]})}function xi(e){let{name:t,schema:o,value:r,faults:i}=e;return o.discriminator?.
mapping?n(dd,{...e}):o.properties&&o.nullable?n(md,{...e}):o.type==="array"&&Oe(o.items)&&t!=="audio_matrix"?n(fd,{...e}):o.properties?n(mt,{label:Oi(e),faults:i,open:t==="rect"||/^\d+$/.test(t),children:n(
tt,{...e,value:Oe(r)?r:{}})}):n(Ai,{...e,children:s=>n(sl,{...e,id:s,isInvalid:i.some(({isHint:a})=>!a)})})}function tt({schema:e,value:t,onChange:o,path:r,faults:i,unfolded:s}){let{properties:a={},required:l}=Gn(
io)?Q(e):Ya(Q(e),t),u=i.map(d=>({...d,detail:pd(d.detail,Object.keys(a))})),p=Object.entries(a).map(([d,g])=>{let _=Tn(r,d);return{name:d,schema:Q(Oe(g)?g:{}),value:t[d],onChange:b=>o({...t,[d]:b}),path:_,
faults:u.filter(({field:b})=>dt(b,_))}}),c=({name:d})=>s||p.length<=al||cd.has(d)||!!l?.includes(d),m=p.filter(d=>!c(d)),f=u.filter(d=>!p.some(g=>g.faults.includes(d)));return n(w,{children:[p.filter(
c).map(d=>n(xi,{...d},d.name)),m.length>0&&n(mt,{label:"More",faults:m.flatMap(({faults:d})=>d),children:m.map(d=>n(xi,{...d},d.name))}),n(Ti,{of:f})]})}var cd,al,Bt=v(()=>{"use strict";R();he();kn();
N();I();Za();nr();et();y();cd=new Set("name format title start source duration_s path url fallback loop in_s out_s text value size_px color video audio codec bitrate mode time_zone date start_time tra\
cks watch resume whole_items layer bus delay_s low_latency upload_url".split(" ")),al=6});function hd(e){let t=o=>Array.isArray(e[o])?e[o].length:0;if(e.type==="difference"&&Ft(e.plate_path)===Ft(e.plate_layer))return[["plate_path","plate_layer"],ll];if(e.type==="html"&&Ft(e.path)===Ft(e.url))
return[["path","url"],ll];if(e.type==="file"&&Ft(e.path)&&Ft(e.url))return[["path"],"This is needed, or a URL."];if(e.type==="gradient"){if(t("colors")<2)return[["colors"],"Two colors are needed."];if(e.
stops&&t("stops")!==t("colors"))return[["colors","stops"],"Each color needs a stop."]}}function on(e,t,o){let{discriminator:r,items:i,properties:s={},required:a=[]}=Q(e);if(Array.isArray(t)&&i)return t.
flatMap((p,c)=>Ft(p)&&!Q(i).nullable?Pi(`${o}[${c}]`):on(i,p,`${o}[${c}]`));if(!Oe(t))return[];if(r)return on({$ref:r.mapping[Ce(t.type)]},t,o);let[l=[],u]=hd(t)??[];return Object.entries(s).flatMap(([
p,c])=>{let m=Tn(o,p),f=a.includes(p)&&Ft(t[p])?[Pi(m)]:on(c,t[p],m);return f.length===0&&l.includes(p)?Pi(m,u):f})}function cl(e,t,o){let r=on(t,o,"");return e.flatMap(i=>{let s=r.filter(({field:a})=>dt(
a,i.field));return s.length>0?s:i})}var ll,Ft,Pi,Ri=v(()=>{"use strict";he();kn();et();ll="One of these two is needed, and not both.",Ft=e=>e==null||e==="";Pi=(e,t="This is needed.")=>({field:e,detail:t})});function X(e){let[t]=S(e.initial),[o,r]=S(t),[i,s]=S([]),[a,l]=S(!1);async function u(){let p=e.check?.(o)??[];if(s(p),p.length>0)return;l(!0);let c=await fe(e.call(o,t),e.onReply);if(l(!1),c){let m=c.
status===422?cl(c.faults,e.schema,o):c.faults;return s(m.map(f=>({detail:e.reword?.(f.detail)??f.detail,field:e.fieldOf?.(f,c.status)??f.field})))}e.onClose(),e.onDone?.(o)}return n(Nt,{title:e.title,
onClose:e.onClose,children:n("form",{onSubmit:p=>{p.preventDefault(),u()},children:[n("div",{class:"body",children:[e.hint&&n("p",{class:"dim",children:e.hint}),n(tt,{schema:e.schema,value:o,onChange:p=>r(
e.adjust?.(p,o)??p),path:"",faults:i,unfolded:e.unfolded}),n(Y,{children:me.value&&"No connection to the server."})]}),n(Li,{...e,call:()=>e.call(o,t),disabled:a})]})})}function Li({submit:e,call:t,disabled:o,
onClose:r}){return n("footer",{children:[n(Cn,{call:t}),n("span",{class:"grow"}),n("button",{type:"button",onClick:r,children:"Cancel"}),n("button",{type:"submit",class:"primary",disabled:o||me.value!==
null,children:e})]})}function ft({name:e}){return/^[\w-]{1,64}$/.test(e??"")?[]:[{field:"name",detail:"A name is 1 to 64 letters, digits, - and _."}]}function or({layer:e}){return Number.isInteger(e)&&
Number(e)>=0?[]:[{field:"layer",detail:"A layer is a whole number from 0."}]}var Te=v(()=>{"use strict";R();te();Mt();be();re();N();Bt();Ri();y()});var pl,ul=v(()=>{pl=`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>Lower third</title>
<script name="graphics-data-definition" type="application/json+gdd">
{
  "title": "Lower third",
  "description": "A name and a role. A CasparCG template.",
  "type": "object",
  "properties": {
    "name": { "type": "string", "title": "Name", "default": "Ada Lovelace", "maxLength": 60 },
    "role": { "type": "string", "title": "Role", "default": "Mathematician", "maxLength": 90 },
    "accent": { "type": "string", "title": "Accent", "default": "#ff9628", "gddType": "color-rrggbb", "pattern": "^#[0-9a-fA-F]{6}$" }
  }
}
<\/script>
<style>
  html { font: 1vh Inter, "DejaVu Sans", sans-serif; --ease: cubic-bezier(.2, .8, .2, 1); }
  body { margin: 0; overflow: hidden; }
  main { position: absolute; left: 5vw; bottom: 9vh; max-width: 90vw; display: grid; justify-items: start; grid-template-columns: 1.1rem auto; }
  #bar { grid-row: span 2; width: 100%; background: var(--accent, #ff9628); scale: 1 0; transition: scale .25s .35s var(--ease); }
  p { margin: 0; white-space: nowrap; clip-path: inset(0 100% 0 0); transition: clip-path .4s cubic-bezier(.6, 0, .8, .4); }
  p:empty { display: none; }
  #name { padding: 1.3rem 3.4rem 1.3rem 2.6rem; font-size: 4.6rem; font-weight: 700; color: #fff; background: linear-gradient(90deg, #0c1024f5, #182044f0); }
  #role { padding: .9rem 2.6rem; font-size: 2.6rem; color: #0c1024; background: #f4f6fbf5; }
  .on #bar { scale: 1 1; transition-delay: 0s; }
  .on p { clip-path: inset(0); transition: clip-path .6s .12s var(--ease); }
  .on #role { transition-delay: .26s; }
</style>
<main><div id="bar"></div><p id="name"></p><p id="role"></p></main>
<script>
  function update(text) {
    const data = JSON.parse(text);
    for (const id of ["name", "role"]) if (id in data) document.getElementById(id).textContent = data[id];
    if (data.accent) document.body.style.setProperty("--accent", data.accent);
  }
  function play() { document.body.classList.add("on"); }
  function stop() { document.body.classList.remove("on"); }
<\/script>
</html>
`});function ao(e,t,o){let r={source:_t(o),transition:so.value};return h("put",`${T}/next`,{channel:e.name,layer:t},r)}function rr(e,t,o){let[r,i,s]=[e.layers[t],{channel:e.name,layer:t},_t(o)];return r&&
Ue(e,r)?h("post",`${se}/events`,i,{source:s}):r?.source?.type==="playlist"&&!bn(r)?h("post",`${T}/items`,i,s):ao(e,t,o)}function ir(e,t){let o=e.layers[t]?.next;return o?{...o,status:void 0}:void 0}function An(e,t){
let[o,r,i]=[{channel:e.name,layer:t},ir(e,t),{source:null}];if(!r?.auto)return h("patch",T,o,i);let s=[{method:"PUT",path:`layers/${t}/next`,body:{...r,auto:!1}},{method:"PATCH",path:`layers/${t}`,body:i}];
return h("post",`${j}/batches`,o,{requests:s})}function sr({channel:e,layer:t,onClose:o,onDone:r}){let{properties:i}=Se(V("Cue"),s=>["source","transition","auto"].includes(s));return n(X,{title:"Cue a\
 source",hint:"It waits in preview until you take it. With Auto it takes itself: when the layer's clip ends, or at once if none plays.",schema:{properties:{layer:{type:"integer"},...i}},initial:{layer:t,
...ir(e,t)??{source:{type:"file",path:""},transition:so.value}},submit:"Cue",check:or,call:({layer:s,...a})=>h("put",`${T}/next`,{channel:e.name,layer:s},a),onClose:o,onDone:({layer:s})=>r?.(s)})}var so,
rn=v(()=>{"use strict";$e();D();hn();he();Te();z();y();so=B({type:"cut"})});function Di(e,t){let o=yd(`${e}/${t}`);return[o.value,r=>o.value={...o.peek(),...r(o.peek())}]}var $i,yd,Mi=v(()=>{"use strict";te();$i=ot(null),yd=ot({edits:{},shown:{},payloads:{}})});function vd(e,{path:t}){let o=a=>a?.type==="html"&&(a.path===t||[`${t}?`,`${t}#`].some(l=>a.path?.startsWith(l))),[r,i]=[zo(e),e.next?.source];if(!o(r))return o(i)?{layer:e.number,page:i,state:"cued"}:
void 0;let s=e.status.state==="failed"?"failed":r.playing===!1?"stopped":"on_air";return{layer:e.number,page:r,state:s}}function ar(e,t){return Object.values(e.layers).flatMap(r=>vd(r,t)??[]).sort((r,i)=>+(i.
state==="on_air")-+(r.state==="on_air"))}function dl(e,t){let o=e.find(({layer:a})=>a===t?.layer),r=({layer:a,state:l})=>!t?.known.some(u=>u.layer===a&&(u.state==="on_air"||l!=="on_air")),i=e.find(a=>a!==
o&&r(a));return(!o||o.state!=="on_air"&&i?.state==="on_air")&&i?i.layer:t?.layer}var Ni=v(()=>{"use strict";z()});function ml(e){return Object.fromEntries(Object.entries(e?.properties??{}).map(([t,o])=>[t,o?.default]))}function _d({state:e,page:t},{kind:o,steps:r}){return e!=="on_air"||o!=="ograf"||r===0||r===1?L(
e):`On air, step ${(t.step??0)+1}${r&&r>1?` of ${r}`:""}`}function Sd(e,t,{path:o},r,i){let s=(u,p)=>({method:"POST",path:`layers/${t.layer}/${u}`,body:p});if(r){let u=r.state==="cued"?[s("next/graphi\
c/update",{data:i}),s("next/graphic/play"),s("take")]:[s("graphic/update",{data:i}),s("graphic/play")];return h("post",`${j}/batches`,t,{requests:u})}let a={type:"html",path:o,data:i};return e.layers[t.
layer]?.status.state==="empty"&&!e.layers[t.layer]?.source?h("patch",T,t,{source:a}):h("put",T,t,{source:a})}function wd({at:e,template:t,action:o,disabled:r}){let[i,s]=[o.schema??{},o.name||o.id],[a,
l]=Di(e.channel,t.path),[u,p]=no(s),c={...ml(i),...a.payloads[o.id]};return n("div",{class:"custom",children:[n(tt,{schema:i,value:c,onChange:f=>l(({payloads:d})=>({payloads:{...d,[o.id]:f}})),path:"a\
rgs[0]",faults:u,unfolded:!0}),n(A,{call:h("post",`${T}/graphic/invoke`,e,{name:o.id,args:[c]}),disabled:r,onReply:f=>p(f?.faults??[]),children:s})]})}function fl({channel:e,template:t}){let[{edits:o,
shown:r,aim:i},s]=Di(e.name,t.path),[a,l]=no(lr(t)),[u,p]=S(null),c=ar(e,t),m=dl(c,i)??Ye(e),[f,d]=[{channel:e.name,layer:m},e.layers[m]],g=u===null?c.find(q=>q.layer===m):void 0,[_,b]=[g?.state==="cu\
ed",g!==void 0&&g.state!=="cued"],E=q=>s(()=>({aim:{layer:q,known:c}})),k=Oe(t.schema?.properties),x=k?t.schema:{properties:{data:{description:"JSON, or a template's XML."}}},P=g&&(k?Oe(g.page.data)?g.
page.data:{}:{data:g.page.data}),le={...ml(x),...P??r,...o},Je=k?le:le.data??{};ue(()=>{P&&(s(()=>({shown:P})),m!==i?.layer&&E(m))},[JSON.stringify(P),m]);let nt=d?.source?.type==="html"&&!Ue(e,d),Be=!b&&
u===null&&d&&d.status.state!=="empty",vt=c.filter(q=>q!==g&&q.state==="on_air").map(({layer:q})=>q),Le=q=>l(q?.faults.map(at=>({...at,field:at.field.replace(/^.*?\bdata\b\.?/,"")}))??[]),Ke=q=>{Le(q),
q||s(at=>({shown:le,edits:at.edits===o?{}:at.edits}))};function J(q){let at=Object.entries(q).filter(([dn,Gr])=>Gr!==le[dn]).map(([dn,Gr])=>[dn,Gr??bd(x.properties?.[dn])]);s(({edits:dn})=>({edits:{...dn,
...Object.fromEntries(at)}}))}function ce(q){let at=/^\s*\d{1,9}\s*$/.test(q);p(at?null:q),at&&E(Number(q))}return n("section",{class:"panel","aria-label":"Template",children:[n("header",{children:[n(
"h2",{class:"grow",children:n(C,{children:lr(t)})}),g&&n(O,{tone:Bi[g.state],children:_d(g,t)}),n("label",{class:"line dim",children:["Layer",n("input",{class:"short",type:"text",inputMode:"numeric",value:u??
m,onInput:({currentTarget:q})=>ce(q.value)})]})]}),n("div",{class:"line padded wraps",children:[n(A,{class:"take",call:Sd(e,f,t,g,Je),confirm:Be,disabled:u!==null,shortcut:"T",onReply:Ke,children:"Pla\
y"}),n(A,{call:h("post",_?`${T}/next/graphic/update`:`${T}/graphic/update`,f,{data:Je}),disabled:!g,shortcut:"U",onReply:Ke,children:"Update"}),n(A,{call:h("post",`${T}/graphic/next`,f),disabled:!b,shortcut:"\
N",onReply:Le,children:"Next"}),n(A,{call:h("post",`${T}/graphic/stop`,f),disabled:!b,shortcut:"X",onReply:Le,children:"Stop"}),n("span",{class:"grow"}),n(A,{class:"danger",call:nt?An(e,m):h("post",`${T}\
/graphic/remove`,f),confirm:!0,disabled:!b,onReply:Le,children:"Off air"})]}),n("div",{class:"scrolls padded roomy",children:[t.description&&n("p",{class:"dim",children:t.description}),Be&&n("p",{class:"\
caution",children:["Play would replace ",He(e,d),", which is on this layer, and reset its placing."]}),vt.length>0&&n("p",{class:"caution",children:["It is on air on layer ",vt.join(" and "),"."]}),n(
Y,{children:u===null?null:"A layer is a whole number from 0."}),n(Y,{children:t.error??(b?d?.status.error??d?.status.page?.console_errors.at(-1):null)}),n(io,{value:!0,children:[n(tt,{schema:x,value:le,
onChange:J,path:"",faults:a,unfolded:!0}),t.actions.map(q=>n(wd,{at:f,template:t,action:q,disabled:!b},q.id))]})]})]})}var Bi,lr,bd,hl=v(()=>{"use strict";R();D();kn();Bt();nr();z();ye();re();N();I();
rn();Mi();Ni();y();Bi={on_air:"air",cued:"cued",stopped:"plain",failed:"fault"},lr=e=>e.name||Ie(e.path);bd=e=>e?.type==="string"?"":e?.default});function Ed(e,t,o){let r=e.createBuffer(2,o,sn),i=new DataView(t.buffer);for(let s of[0,1]){let a=r.getChannelData(s);for(let l=0;l<o;l++)a[l]=i.getInt16(l*Fi+s*2,!0)/32768}return r}async function xd(e,t,o){
let r=(await ze(e,{signal:o})).body.getReader(),[i,s,a]=[new Uint8Array,Cd,0];for(let l=await r.read();!l.done;l=await r.read()){let u=l.value.subarray(s);s=Math.max(0,s-l.value.length);let p=new Uint8Array(
i.length+u.length);p.set(i),p.set(u,i.length);let c=Math.floor(p.length/Fi);i=p.slice(c*Fi);let m=Math.round(t.currentTime*sn);if(a<=m&&(a=m+yl*sn),c===0||a>m+kd*sn)continue;let f=new AudioBufferSourceNode(
t,{buffer:Ed(t,p,c)});f.connect(t.destination),f.start(a/sn),vl=(a-m)/sn+(t.outputLatency||0),a+=c}}async function _l(e,t,{onError:o,onDisplaced:r}){gl.postMessage(null),gl.addEventListener("message",
r,{signal:t});let i=new AudioContext({sampleRate:sn});for(t.onabort=()=>{i.close()};!t.aborted;await St(1e3))await xd(e,i,t).catch(o)}var sn,Cd,Fi,yl,kd,gl,vl,bl,Ii=v(()=>{"use strict";pe();sn=48e3,Cd=
44,Fi=4,yl=.15,kd=.45,gl=new BroadcastChannel("lamina.listening"),vl=yl,bl=()=>vl*1e3});function cr(e,t){Z(()=>{if(!e)return;let o=new AbortController;return _l(e,o.signal,{onError:r=>W.from(r).isPassing||K(W.from(r)),onDisplaced:t}),()=>o.abort()},[e?.path])}var Ji=v(()=>{"use strict";R();
pe();Ii();re()});async function Ui(e,t){let o=await ze({method:"GET",path:e},{signal:t,priority:"low"});return createImageBitmap(await o.blob())}async function wl(e,t){Xi>0?Xi--:await new Promise(o=>Sl.push(o));try{return await Ui(
e,t)}finally{let o=Sl.shift();o?o():Xi++}}var Xi,Sl,Cl=v(()=>{"use strict";pe();Xi=2,Sl=[]});function ht({path:e,label:t,rate:o,urgent:r,delayMs:i,placeholder:s,children:a}){let l=ne(null),[u,p]=S(null);Z(()=>{if(!e)return;let[m,f]=[l.current,new AbortController],[d,g]=[!1,0],_=new IntersectionObserver(
k=>d=k.at(-1).isIntersecting);_.observe(m);let b=k=>{f.signal.aborted||(m.width!==k.width&&(m.width=k.width),m.height!==k.height&&(m.height=k.height),m.getContext("2d",{alpha:!1}).drawImage(k,0,0),p(e)),
k.close()},E=async()=>{if(!d||document.hidden||me.value)return 100;let k=performance.now();try{let x=await(r?Ui:wl)(e,f.signal);return g=Math.max(g+1,performance.now()+(i?.()??0)),setTimeout(b,g-performance.
now(),x),o?k+1e3/o-performance.now():null}catch(x){return f.signal.aborted||p(null),o||W.from(x).isPassing?500:null}};return(async()=>{for(let k=30;k!==null&&!f.signal.aborted;k=await E())await St(k)})(),
()=>{f.abort(),_.disconnect()}},[e,o,r,i]);let c=!!e&&u===e;return n("div",{class:"picture",children:[n("canvas",{ref:l,role:"img","aria-label":t,class:c?"":"blank",width:16,height:9}),!c&&s&&n("span",
{class:"placeholder",children:s}),a]})}var Pn=v(()=>{"use strict";R();pe();te();Cl();y()});function an({state:e,feed:t}){return!!t?.waiting_for_caller&&(e==="connecting"||e==="lost")}function lo(e){return an(e)?void 0:e.error??void 0}function El({feed:e}){return e?.showing_fallback?"fallbac\
k":e?.using_backup?"backup":void 0}function Hi({status:e}){return an(e)?n(O,{tone:"plain",children:"Waiting for a caller"}):n(O,{tone:e.error?"fault":kl[e.state],title:e.error,children:e.state==="play\
ing"?"Fault":L(e.state)})}function xl({channel:e,layer:t}){if(t.hide_in_breaks&&e.status.schedule?.in_break&&t.status.state==="playing")return n(O,{tone:"plain",children:"Off for the break"});let[{status:o},
r,i]=[t,El(t.status),zo(t)?.playing===!1];return n(w,{children:[o.state!=="playing"?n(Hi,{status:o}):!r&&n(O,{tone:i?"plain":"air",children:i?"Stopped":"On air"}),r&&n(O,{tone:"warning",children:[L(r),
" on air"]})]})}function It({output:{name:e,status:t},named:o}){let r=t.waiting_for_caller?"waiting":t.state,i=t.error??t.push?.error,s=t.waiting_for_caller?"Waiting for a caller":i??L(r),a=r==="waiti\
ng"?"plain":r==="running"&&i?"warning":Od[r],l=o?`${e}: ${s}`:s;return n(O,{tone:a,title:l,children:[o?n(C,{title:l,children:e}):L(r),o&&r!=="running"&&n(w,{children:["\xA0",r]})]})}function Pd({layer:{
number:e,status:t}}){let[o,r]=[kl[t.state]==="fault"&&!an(t),El(t)];if(!o&&!r&&!an(t))return null;let i=o?` ${t.state}`:an(t)?" waiting":"";return n(O,{tone:o?"fault":r?"warning":"plain",title:lo(t),children:[
"Layer ",e,i,r&&`: ${r} on air`]})}function ur({channel:e}){let{alarms:t,error:o,late_frames:r,schedule:i}=e.status;return n(w,{children:[o&&n(O,{tone:"fault",title:o,children:"Fault"}),t.map(s=>n(O,{
tone:"fault",...Td[s],children:L(s)})),Pe(e).map(s=>n(Pd,{layer:s})),i&&i.mode!=="auto"&&n(O,{tone:"warning",children:L(i.mode)}),i?.in_break&&n(O,{tone:"plain",children:"In a break"}),r>0&&n(O,{tone:"\
plain",children:oe(r,"late frame")}),e.clock==="manual"&&n(O,{tone:"plain",children:"Manual clock"})]})}function Rn({channel:e,layer:t}){let[o,r]=[Lt(e,t),Sn(t)],i=r?.type==="file"&&r.loop&&!Ue(e,t),s=o&&
o.left<=Ad&&!i&&t.status.state==="playing";return n("span",{class:s?"figure left ending":"figure left",title:o?"Time left":void 0,children:[i&&n("small",{children:"LOOP "}),o&&`\u2212${ae(Math.ceil(o.
left))}`]})}var kl,Od,Td,Ad,Jt=v(()=>{"use strict";z();N();I();y();kl={empty:"plain",playing:"air",paused:"warning",ended:"plain",connecting:"warning",lost:"fault",failed:"fault"},Od={running:"good",connecting:"\
warning",failed:"fault",standby:"plain",disabled:"plain"},Td={missing_media:{tone:"fault",title:"A file that is due within two hours cannot be played"},stand_in:{tone:"fault",title:"Filler is on air i\
n place of an event"},schedule_ending:{tone:"warning",title:"The schedule runs out within a day"}},Ad=10});function Ol(e){let t=[0,.035,.05,.5,.95,.965,1];return[[...t,...e.flatMap(({x:o,width:r})=>[o,o+r])],[...t,...e.flatMap(({y:o,height:r})=>[o,o+r])]]}function Rd(e,t,o){let r=e.flatMap(s=>t.map(a=>({shift:a-
s,guide:a}))),[i]=r.filter(({shift:s})=>Math.abs(s)<o).sort((s,a)=>Math.abs(s.shift)-Math.abs(a.shift));return i??{shift:0,guide:null}}function Wi(e,t,o,r,i){let s=t[0]===0&&t[1]===0,a=(_,b,E)=>{let[k,
x]=[t[_],o[_]];if(!s&&k===0)return{start:b,size:E,guide:null};let P=s?[0,.5,1]:[k>0?1:0],{shift:le,guide:Je}=Rd(P.map(nt=>b+E*nt+x),r[_],i[_]);return s?{start:b+x+le,size:E,guide:Je}:{start:b,size:E+k*
(x+le),guide:Je}},[l,u]=[a(0,e.x,e.width),a(1,e.y,e.height)];if(t[0]!==0&&t[1]!==0&&e.width>0&&e.height>0){let[_,b,E]=l.guide===null&&u.guide!==null?[u,e.height,l]:[l,e.width,u],k=Math.max(_.size/b,.02/
Math.min(e.width,e.height));[l.size,u.size,E.guide]=[e.width*k,e.height*k,null]}let p=(_,b)=>_===0?b:Math.max(b,.02),[c,m]=[p(t[0],l.size),p(t[1],u.size)],f=t[0]<0?e.x+e.width-c:l.start,d=t[1]<0?e.y+e.
height-m:u.start,g=_=>Math.round(_*1e5)/1e5;return{rect:{x:g(f),y:g(d),width:g(c),height:g(m)},snapped:[l.guide,u.guide]}}var Tl=v(()=>{"use strict"});function Ll(){return n(w,{children:[n("div",{class:"safe",style:{inset:Xt(.035)}}),n("div",{class:"safe",style:{inset:Xt(.05)}})]})}function Bd({channel:e,layer:t,selected:o,select:r}){let[i,s]=wn(pr(
t),b=>h("patch",T,{channel:e.name,layer:t.number},{rect:b})),[[a,l],u]=S([null,null]),p=ne(null);function c(b){if(b.button!==0)return;r(t.number),b.currentTarget.setPointerCapture(b.pointerId);let E=Pl[b.
target.dataset.handle??""]??[0,0];p.current={from:i,grip:E,x:b.clientX,y:b.clientY,hasMoved:!1}}function m(b){if(!p.current)return;let[E,k]=[b.clientX-p.current.x,b.clientY-p.current.y];if(!(p.current.
hasMoved||=Math.hypot(E,k)>Md))return;let{width:x,height:P}=b.currentTarget.parentElement.getBoundingClientRect(),le=Ol(Pe(e).filter(({number:Be})=>Be!==t.number).map(pr)),Je=b.altKey?0:Dd,nt=Wi(p.current.
from,p.current.grip,[E/x,k/P],le,[Je/x,Je/P]);u(nt.snapped),s(nt.rect)}function f(){p.current=null,u([null,null])}function d(b){b.key==="Escape"&&p.current&&(s(p.current.from),f());let[E,k]=[Nd[b.key],
b.shiftKey?10*Al:Al];!E||Zo()||b.target.closest("input, select, dialog")||(b.preventDefault(),s(Wi(i,[0,0],[E[0]*k,E[1]*k],[[],[]],[0,0]).rect))}let[g,_]=[ne(null),t.number===o];return ue(()=>{if(_)return addEventListener(
"keydown",d),()=>removeEventListener("keydown",d)}),ue(()=>{_&&!Zo()&&g.current.focus({preventScroll:!0})},[_]),n(w,{children:[n("div",{ref:g,class:_?"box selected":"box",style:{left:Xt(i.x),top:Xt(i.
y),width:Xt(i.width),height:Xt(i.height)},role:"button",tabIndex:0,"aria-label":`Place layer ${t.number}`,onPointerDown:c,onPointerMove:m,onLostPointerCapture:f,onFocus:()=>r(t.number),children:[n("sp\
an",{children:t.number}),_&&Object.keys(Pl).map(b=>n("i",{"data-handle":b}))]}),a!==null&&n("div",{class:"guide",style:{left:Xt(a),insetBlock:0}}),l!==null&&n("div",{class:"guide",style:{top:Xt(l),insetInline:0}})]})}
function $l(e){let t=Pe(e.channel).filter(r=>r.number===e.selected||Rl(r)<1),o=r=>r.number!==e.selected?1:Rl(r)<1?2:0;return n(w,{children:t.map(r=>n("div",{class:"sheet",style:{zIndex:o(r)},children:n(
Bd,{...e,layer:r})},r.number))})}var Dd,Md,Al,Pl,Nd,Xt,pr,Rl,Dl=v(()=>{"use strict";R();D();z();re();Si();Tl();y();Dd=6,Md=3,Al=.001,Pl={nw:[-1,-1],n:[0,-1],ne:[1,-1],e:[1,0],se:[1,1],s:[0,1],sw:[-1,1],
w:[-1,0]},Nd={ArrowLeft:[-1,0],ArrowRight:[1,0],ArrowUp:[0,-1],ArrowDown:[0,1]},Xt=e=>`${e*100}%`,pr=e=>({x:0,y:0,width:1,height:1,...e.rect}),Rl=e=>pr(e).width*pr(e).height});function Fd({channel:e,layer:t}){let o=t?Lt(e,t):null,[r,i]=wn(o?.position??0,u=>h("post",`${T}/seek`,{channel:e.name,layer:t.number},{position_s:u})),[s,a]=S(null);Z(()=>a(null),[me.value]);let l=t?.
status.state==="paused";return n("div",{class:"line",children:[n("span",{class:"figure dim",children:o?ae(Math.floor(s??r)):"\u2013:\u2013\u2013"}),n("input",{class:"grow",type:"range","aria-label":"P\
osition","aria-valuetext":ae(r),min:o?.from??0,max:o?.to??1,step:"any",value:s??r,disabled:!o||Ue(e,t),onInput:({currentTarget:u})=>(l?i:a)(u.valueAsNumber),onChange:()=>{s!==null&&i(s),a(null)},onBlur:()=>a(
null)}),n("span",{class:"figure dim",children:o?ae(o.to):"\u2013:\u2013\u2013"})]})}function Id({channel:e,layer:t}){let o={channel:e.name,layer:t?.number??0},[r,i]=[t?.source,t?.status.state==="pause\
d"],s=r?.type==="file"||r?.type==="playlist"?!!r.loop:void 0;return n(w,{children:[n(A,{class:"steady",call:h("post",i?`${T}/resume`:`${T}/pause`,o),shortcut:"P",disabled:!r||!i&&t?.status.state!=="pl\
aying",children:i?"Resume":"Pause"}),n(A,{call:h("patch",T,o,{source:{loop:!s}}),shortcut:"L",pressed:!!s,disabled:s===void 0,children:"Loop"})]})}function qi({channel:e,delayMs:t}){let{path:o}=h("get",
`${j}/preview.jpg`,{channel:e.name,query:{height:innerWidth*devicePixelRatio>2e3?540:360}});return n(ht,{path:o,label:"What is on air",rate:25,urgent:!0,delayMs:t,placeholder:"No picture"})}function Ml({
channel:e,layer:t,select:o}){let[r,i]=S(!1);cr(r?h("get",`${j}/sound.wav`,{channel:e.name}):null,()=>i(!1));let[s,a]=S(!1),[l,u]=S(!1),p=Ia(e)/(16/9),c={width:`${Math.min(1,p)*100}%`,height:`${Math.min(
1,1/p)*100}%`};return n("section",{class:"monitor panel on-air","aria-label":"Program",children:[n("header",{children:[n("h2",{children:"Program"}),t&&n("span",{class:"dim figure",children:["Layer ",t.
number]}),n(C,{class:"grow",children:t?He(e,t):""}),t&&n(Rn,{channel:e,layer:t})]}),n("div",{class:"stage",children:[n(qi,{channel:e,delayMs:r?bl:void 0}),n("div",{class:"frame",style:c,children:[(l||
s)&&n(Ll,{}),s&&!me.value&&n($l,{channel:e,selected:t?.number,select:o})]})]}),n("div",{class:"controls",children:[M.value&&n(Fd,{channel:e,layer:t},t?.number),n("div",{class:"line wraps",children:[n(
Id,{channel:e,layer:t}),n("span",{class:"grow"}),M.value&&n(ve,{isOn:s,set:a,shortcut:"A",children:"Arrange"}),n(ve,{isOn:l,set:u,shortcut:"S",children:"Safe"}),n(ve,{isOn:r,set:i,shortcut:"H",children:"\
Listen"})]})]})]})}var ji=v(()=>{"use strict";R();D();te();U();Ii();z();ye();re();Ji();N();Pn();I();Jt();Dl();y()});function Fl({channel:e}){let t=$i(e.name).value,o=a=>{$i(e.name).value=a},{value:r,refusal:i}=we(a=>yn(h("get","/v1/templates",{}),a),[t,We(15e3)]),s=r?.find(a=>a.path===t)??r?.[0];return Z(()=>s&&o(s.
path),[s?.path]),r?s?n("div",{class:"graphics",children:[n("section",{class:"panel","aria-label":"Templates",children:[n("header",{children:n("h2",{children:"Templates"})}),n("ul",{class:"scrolls choi\
ces",children:r.map(a=>n("li",{children:n("button",{type:"button","aria-pressed":a===s,onClick:()=>o(a.path),children:[n("span",{class:"what",children:[n(C,{children:lr(a)}),n(C,{class:"dim small",children:a.
path})]}),ar(e,a).slice(0,Jd).map(({layer:l,state:u})=>n(O,{tone:Bi[u],title:`${L(u)} on layer ${l}`,children:l}))]})},a.path))})]}),M.value&&n(fl,{channel:e,template:s},s.path),n("section",{class:"mo\
nitor panel on-air","aria-label":"Program",children:[n("header",{children:n("h2",{children:"Program"})}),n(qi,{channel:e})]})]}):n($,{title:"No templates yet",children:[n("p",{children:["Put an HTML t\
emplate or an OGraf graphic among the ",n("a",{href:"#/media",children:"media"}),". Plain text and clocks need none: add a layer of text."]}),Ge.value&&n(A,{class:"primary",call:h("put","/v1/media/{pa\
th}",{path:Nl},Bl,Ae),onReply:a=>a?K(a):o(Nl),children:"Add a sample lower third"})]}):i?n(Y,{children:i.message}):n($,{title:"Reading the templates\u2026"})}var Bl,Nl,Jd,Il=v(()=>{"use strict";R();ul();
D();pe();U();ye();re();N();I();hl();Mi();Ni();ji();y();Bl=new File([pl],"lower-third.html"),Nl=`templates/${Bl.name}`,Jd=2});function ln({value:e,apply:t,faults:o,...r}){let[i,s]=S({}),a={...e,...i};async function l(p){let c=on(r.schema,p,r.path),m=Object.keys(qe(e,p)).filter(g=>c.some(({field:_})=>dt(_,Tn(r.path,g)))),f=g=>Object.
fromEntries(m.map(_=>[_,g[_]])),d=f(p);s(d),await t({...p,...f(e)})||s(g=>g===d?i:g)}let u=on(r.schema,a,r.path).map(({field:p,detail:c})=>({field:p,detail:`Not on air yet. ${c}`,isHint:!0}));return n(
ki,{value:!0,children:n(tt,{...r,value:a,onChange:p=>{l(p)},faults:[...o,...u]})})}var dr=v(()=>{"use strict";R();Bt();nr();Ri();et();y()});function Ln(e,t,o){let[r,i]=no(e),[s,a]=S(null),l=s??t;async function u(p){let c=qe(l,p);if(i([]),Object.keys(c).length===0)return!0;a(p);let m=await fe(o(c));return m&&i(m.faults),a(f=>f===p?null:f),
!m}return{shown:l,change:u,faults:r}}var mr=v(()=>{"use strict";R();re();et()});function Jl({channel:e,layer:t}){let{shown:o,change:r,faults:i}=Ln(`Layer ${t.number}`,{...t},l=>h("patch",T,{channel:e,layer:t.number},l)),s=Q(V("Layer")).properties??{},a=Object.fromEntries(Gi.map(l=>[
l,s[l]??{}]));return n("div",{class:"scrolls padded",children:[n("p",{class:"hint dim",children:"A change goes on air as you enter it."}),n(ln,{schema:{properties:a},value:o,apply:r,path:"",faults:i,unfolded:!0})]})}
var Gi,Vi=v(()=>{"use strict";D();he();dr();mr();y();Gi=["gain_db","high_pass_hz","gate","equalizer","compressor","duck","delay_ms","audio_map","audio_matrix"]});function Xd({source:e}){let t=e?Q(V("Source")).discriminator?.mapping[e.type]:void 0;return Se({$ref:t},o=>!["type","items","path","folder","url"].includes(o))}function Ud({source:e}){return e?.type===
"file"||e?.type==="html"?e.path??e.url??void 0:e?.type}function Hl({channel:e,layer:t}){let{shown:o,change:r,faults:i}=Ln(`Layer ${t.number}`,{...t},p=>h("patch",T,{channel:e.name,layer:t.number},p)),
s=Object.keys(Q(V("Layer")).properties??{}),a={Geometry:Xl,Picture:s.filter(p=>![...Xl,...Ul,"source","sends"].includes(p)),Sound:Ul},l=p=>i.filter(({field:c})=>p.some(m=>dt(c,m))),u=Xd(t);return n("d\
iv",{class:"scrolls inspector",children:[n("p",{class:"dim",children:["Layer ",t.number,". A change goes on air as you enter it."]}),n(Y,{children:i.find(p=>!l(s).includes(p))?.detail}),Object.keys(u.
properties??{}).length>0&&n(mt,{label:"Source",faults:l(["source"]),open:!0,children:n(ln,{schema:u,value:o.source??{},apply:p=>r({...o,source:p}),path:"source",faults:l(["source"])},Ud(t))}),Object.entries(
a).map(([p,c])=>n(mt,{label:p,faults:l(c),open:!0,children:n(ln,{schema:Se(V("Layer"),m=>c.includes(m)),value:o,apply:r,path:"",faults:l(c),unfolded:!0})},p)),n("p",{class:"dim",children:["Its sends t\
o buses are in ",n("a",{href:Qe(e.name,"sound"),children:"the mixer"}),"."]})]})}var Xl,Ul,Wl=v(()=>{"use strict";D();he();dr();Bt();mr();et();Dt();N();Vi();y();Xl=["rect","fit","rotation_deg","crop",
"flip","anchor","corner_pin","clip"],Ul=["volume_db","mute","pan",...Gi]});function fr({label:e,title:t,min:o,max:r,step:i,atBottom:s=o,wording:a,set:l,...u}){let[p,c]=wn(u.value,l),[m,f]=S(null),d=()=>f(null);Z(d,[me.value]);let g=m??p;function _(b){f(E=>E===null?null:b),c(
b)}return n("div",{class:u.class,children:[M.value&&n("input",{type:"range","aria-label":e,"aria-valuetext":a(g),title:t,min:o,max:r,step:i,value:g,onInput:({currentTarget:{valueAsNumber:b}})=>_(b>o?b:
s),onDblClick:()=>_(0),onPointerDown:({button:b})=>b===0&&f(g),onPointerUp:d,onPointerCancel:d,onBlur:d}),n("span",{class:"figure dim",children:a(g)})]})}var Ki=v(()=>{"use strict";R();te();U();re();y()});function jl(e){return Math.min(1,Math.max(0,e/ql))}function hr({peaks:e,lying:t,label:o="Peak"}){return n("div",{class:t?"meter lying":"meter",style:{"--bars":e.length},role:"img","aria-label":`${o} ${Pt(
Math.max(...e))} dBFS`,children:e.map(r=>n("div",{children:n("i",{style:{transform:`scale${t?"X":"Y"}(${jl(r).toFixed(2)})`}})}))})}function gr({channel:e,bars:t}){let o=$n(e)?.master.peak_db??[];return n(
hr,{peaks:Array.from({length:t},(r,i)=>o[i]??cn)})}function Gl(e){let t=e?.peak_db??[];return[0,1].map(o=>Math.max(cn,...t.filter((r,i)=>i%2===o)))}function yr({channel:e,layer:t,lying:o}){return n(hr,
{peaks:Gl($n(e)?.layers[t]),lying:o})}function Vl({channel:e,layer:t}){return n(hr,{peaks:[Math.max(...Gl($n(e)?.pre_fader[t]))],label:"Peak before the fader"})}function Kl({channel:e,bus:t}){return n(
hr,{peaks:$n(e)?.buses[t]?.peak_db??[cn,cn]})}function Dn(){return n("div",{class:"meter-scale","aria-hidden":!0,children:Hd.map(e=>n("span",{style:{top:`${jl(e)*100}%`},children:Math.abs(e)}))})}function gt({
label:e,db:t=0,set:o}){return n(fr,{class:"fader",label:e,title:"Double-click for 0 dB",min:ql,max:12,step:.5,value:t,wording:r=>`${Pt(r)} dB`,atBottom:cn,set:o})}var ql,Hd,cn,$n,un=v(()=>{"use strict";
te();I();Ki();y();ql=-60,Hd=[0,-9,-18,-30,-42,-60],cn=-200;$n=e=>me.value?null:Qn(e).value});function zi({channel:e}){let t=Qn(e).value?.loudness,o=[["M","Momentary loudness, in LUFS",t?.momentary_lufs],["S","Short-term loudness, in LUFS",t?.short_term_lufs],["I","Integrated loudness, in LUFS",
t?.integrated_lufs],["TP","Highest true peak, in dBTP",t?.true_peak_db]];return n("dl",{class:"loudness",children:o.map(([r,i,s])=>n("div",{title:i,children:[n("dt",{children:r}),n("dd",{class:r==="TP"&&
(s??-1/0)>Wd?"figure ending":"figure",children:Pt(s)})]}))})}function zl({channel:e}){let t={channel:e.name};return n("section",{class:"panel master","aria-label":"Master sound",children:[n("header",{
children:n("h2",{children:"Master"})}),n("div",{class:"strip",children:[n(Dn,{}),n(gr,{channel:e.name,bars:e.audio_channels??2}),n(gt,{label:"Master volume",db:e.volume_db,set:o=>h("patch",j,t,{volume_db:o})})]}),
n(zi,{channel:e.name}),n(A,{class:"quiet",call:h("post",`${j}/meters/reset`,t),label:"Reset loudness",children:"Reset"})]})}var Wd,Yi=v(()=>{"use strict";D();te();ye();un();I();y();Wd=-1});function co(e,t){Object.assign(e,t),yt.value=[...yt.value]}function qd(e,t){return new Promise((o,r)=>{let i=new XMLHttpRequest;i.open("PUT",De(h("put","/v1/media/{path}",{path:e.path}).path));for(let[
s,a]of Object.entries({...gn(),...t}))i.setRequestHeader(s,a);i.upload.onprogress=({loaded:s,total:a})=>co(e,{sent:a?s/a:0}),i.onload=()=>i.status<300?o():r(W.read(i.status,i.responseText)),i.onerror=
i.onabort=()=>r(new W(0,"The connection broke before the server had all of it.")),e.canceled.signal.onabort=()=>i.abort(),i.send(e.file)})}async function jd(e){try{return await G(h("get","/v1/media/{p\
ath}",{path:e})),!0}catch(t){if(W.from(t).status===404)return!1;throw t}}async function Gd(e,t){if(!t&&await jd(e.path))return co(e,{state:"exists"});e.canceled.signal.aborted||(co(e,{state:"sending"}),
await qd(e,t?{}:Ae),e.onEnd(e.path),ts(e),En())}function Zi(e,t){co(e,{state:"waiting",sent:0,error:void 0}),Yl=Yl.then(()=>Gd(e,t)).catch(o=>{let{status:r,message:i}=W.from(o);co(e,r===412?{state:"ex\
ists"}:{state:"failed",error:i})})}function Qi(e,t=""){let o=[...t.split("/").filter(Boolean),e.name].join("/");return new Promise(r=>{let i={file:e,path:o,state:"waiting",sent:0,canceled:new AbortController,
onEnd:r};yt.value=[...yt.value,i],Zi(i,!1)})}function es(e,t){for(let o of e)Qi(o,t)}function ts(e){e.canceled.abort(),e.onEnd(null),yt.value=yt.value.filter(t=>t!==e)}var yt,Yl,ns=v(()=>{"use strict";
$e();D();pe();nn();U();yt=B([]),Yl=Promise.resolve();addEventListener("beforeunload",e=>{yt.value.some(({state:t})=>t==="sending")&&e.preventDefault()})});function Mn(e,t){return M.value?{draggable:!0,onDragStart:o=>o.dataTransfer?.setData(os(e),t)}:{}}function vr(e){let t=r=>Object.keys(e).find(i=>r.dataTransfer?.types.includes(os(i))),o=(r,i)=>{r.currentTarget.
toggleAttribute("data-over",i),r.preventDefault(),r.stopPropagation()};return{onDragOver:r=>t(r)&&o(r,!0),onDragLeave:r=>o(r,!1),onDrop:r=>{let i=t(r);i&&(o(r,!1),i==="files"?e.files?.([...r.dataTransfer.
files]):e[i]?.(r.dataTransfer.getData(os(i))))}}}var os,uo=v(()=>{"use strict";U();os=e=>e==="files"?"Files":`application/x-lamina-${e}`});async function Vd(e,t,o,r){let i=s=>JSON.stringify(s.layers[t]?.next?.source);for(let s of o.map(a=>Qi(a))){let a=await s,l=ee.value?.find(({name:p})=>p===e.name);if(!a||!l)continue;let u=r(l,t,a);u.path.
endsWith("/next")&&l.layers[t]?.next&&i(l)!==i(e)?rt.value=`${a} is in the library. It was not cued, since layer ${t} has another cue by now.`:K(await fe(u))}}function Nn(e,t,o,r){return vr({media:i=>{
r?.(),fe(o(e,t,i)).then(K)},files:i=>{if(!Ge.value)return void(rt.value="Your token does not allow uploads.");r?.(),Vd(e,t,i,o)}})}var br=v(()=>{"use strict";te();U();ns();uo();re()});function zd({channel:e,number:t}){let[o,r]=S(0),i=ir(e,t),s=i?i.transition??{type:"cut"}:so.value,a=s.type!=="cut"&&s.type!=="stinger",l=a&&s.frames||Zl;async function u(p){let c=i?await fe(h("put",`${T}\
/next`,{channel:e.name,layer:t},{...i,transition:p})):null;K(c),c||(so.value=p),r(m=>m+1)}return n(w,{children:[n("select",{"aria-label":"Transition",value:s.type,onChange:({currentTarget:{value:p}})=>{
u(p==="cut"?{type:p}:{type:p,frames:l})},children:[...new Set([...Kd,s.type])].map(p=>n("option",{value:p,children:L(p)}))}),a&&n("input",{class:"short",type:"number","aria-label":"Frames",title:"Fram\
es",min:1,defaultValue:l,onKeyDown:({key:p,currentTarget:c})=>p==="Enter"&&c.blur(),onChange:({currentTarget:p})=>{u({...s,frames:p.valueAsNumber||Zl})}},`${l} ${o}`)]})}function Ql({channel:e,number:t}){
let[o,r]=[{channel:e.name,layer:t},e.layers[t]?.next],i=r?.status.duration_s?yi(Sn(r),r.status.duration_s):null,s=r&&r.source?.type!=="file";return n("section",{class:r?"monitor panel cued":"monitor p\
anel","aria-label":"Preview",children:[n("header",{children:[n("h2",{children:"Preview"}),n("span",{class:"dim figure",children:["Layer ",t]}),n(C,{class:"grow",children:r?Ne(r.source):""}),r?.auto&&n(
O,{tone:"cued",children:"Auto"}),r&&(lo(r.status)||an(r.status))&&n(Hi,{status:r.status}),i&&n("span",{class:"figure",children:ae((i.to-i.from)/i.speed)})]}),n("div",{...Nn(e,t,ao),children:n(ht,{path:r&&
h("get",`${T}/next/preview.jpg`,{...o,query:{height:360}}).path,label:"What is cued",rate:s?12:2,placeholder:r?"No picture":"Nothing is cued"},JSON.stringify(r?.source))}),M.value&&n("div",{class:"con\
trols",children:[n("div",{class:"line",children:[n(F,{shortcut:"C",dialog:a=>n(sr,{channel:e,layer:t,onClose:a}),children:r?"Edit cue\u2026":"Cue\u2026"}),n(A,{call:h("delete",`${T}/next`,o),disabled:!r,
children:"Drop cue"})]}),n("div",{class:"line",children:[n(zd,{channel:e,number:t}),n(A,{class:"take grow",call:h("post",`${T}/take`,o),shortcut:"T",disabled:!r,children:"Take"})]})]})]})}var Kd,Zl,ec=v(
()=>{"use strict";R();D();U();z();ye();be();re();N();Pn();I();Jt();rn();br();y();Kd=["cut","mix","dip","wipe","push","slide"],Zl=25});var _r,rs=v(()=>{"use strict";te();_r=ot(null)});function tc({channel:e,select:t},o){return Nn(e,o,rr,()=>t(o))}function Yd({channel:e,layer:t}){let o=Lt(e,t);return o?n("i",{class:"played",style:{transform:`scaleX(${(o.position-o.from)/(o.to-o.from)}\
)`}}):null}function Zd({layer:e,shortcut:t,...o}){let{channel:r,selected:i,select:s}=o,{number:a,status:l,source:u,next:p}=e,[c,m]=[{channel:r.name,layer:a},a===i],f=Ue(r,e)?"Schedule":u&&L(u.type),d=lo(
l),g=ne(null);return Z(()=>{m&&g.current?.scrollIntoView({block:"nearest"})},[m]),n("li",{class:m?"layer selected":"layer","aria-label":`Layer ${a}`,ref:g,onClick:({target:_})=>_.closest(".sound, butt\
on:not(.number)")??s(a),...tc(o,a),children:[n("button",{type:"button",class:"number","aria-label":`Select layer ${a}`,"aria-pressed":m,"aria-keyshortcuts":t,children:a}),n(ht,{path:l.state==="empty"?
null:h("get",`${T}/preview.jpg`,{...c,query:{height:90}}).path,label:"Its source",rate:2}),n("div",{class:"what",children:[n(C,{children:He(r,e)}),n("div",{class:"line",children:[n(xl,{channel:r,layer:e}),
p&&n(O,{tone:"cued",children:`Next: ${Ne(p.source)}`}),d?n(C,{class:"faulty",children:d}):!p&&n("span",{class:"dim clipped grow",children:f})]})]}),n(Rn,{channel:r,layer:e}),n("div",{class:"sound",children:[
n(yr,{channel:r.name,layer:a,lying:!0}),n(gt,{label:`Volume of layer ${a}`,db:e.volume_db,set:_=>h("patch",T,c,{volume_db:_})})]}),n(A,{call:h("patch",T,c,{mute:!e.mute}),pressed:!!e.mute,class:"mute",
shortcut:m?"M":void 0,children:"Mute"}),n(A,{call:An(r,a),confirm:!0,class:"danger",shortcut:m?"Delete":void 0,disabled:!u,children:"Off air"}),n(Yd,{channel:r,layer:e})]})}function nc(e){let{channel:t,
selected:o,select:r}=e,[i,s,a]=[Pe(t).reverse(),Ye(t),t.layers[o]],[l,u]=[i.findLast(({number:p})=>p>o),i.find(({number:p})=>p<o)];return n("section",{class:"panel stack","aria-label":"Layers",...tc(e,
s),children:[n("header",{children:[n("h2",{children:"Layers"}),n("span",{class:"grow dim clipped",children:M.value&&"Drop a file on a layer to cue it there, or here for a new layer."}),a&&n(A,{class:"\
quiet danger",call:h("delete",T,{channel:t.name,layer:o}),confirm:!0,disabled:Ue(t,a),children:["Remove layer ",o]}),n(F,{shortcut:"N",dialog:p=>n(sr,{channel:t,layer:s,onClose:p,onDone:r}),children:"\
Add layer\u2026"})]}),i.length===0?n($,{title:"Nothing is on air",children:M.value&&n("p",{children:"Drag a file here from the media bin or the desktop, then press Take."})}):n("ul",{class:"scrolls",children:i.
map(p=>n(Zd,{...e,layer:p,shortcut:p===l?"K":p===u?"J":void 0},p.number))})]})}var oc=v(()=>{"use strict";R();D();U();z();ye();be();un();N();Pn();I();Jt();rn();br();y()});function Ut({label:e,rows:t,height:o,keyOf:r,reveal:i,children:s}){let a=ne(null),[l,u]=S(0),[p,c]=S(0);ue(()=>{let f=new ResizeObserver(()=>c(Math.ceil((a.current?.clientHeight??0)/o)));return f.observe(
a.current),()=>f.disconnect()},[o]),ue(()=>{i&&(a.current.scrollTop=(i.index-2)*o)},[i]);let m=Math.max(0,Math.min(l,t.length-p)-rc);return n("div",{ref:a,class:"rows",role:"group","aria-label":e,tabIndex:0,
onScroll:({currentTarget:f})=>u(Math.floor(f.scrollTop/o)),children:n("ul",{style:{height:`${t.length*o}px`,paddingTop:`${m*o}px`},children:t.slice(m,m+p+2*rc).map((f,d)=>n("li",{style:{height:`${o}px`},
"aria-setsize":t.length,"aria-posinset":m+d+1,children:s(f,m+d)},r(f)))})})}var rc,po=v(()=>{"use strict";R();y();rc=4});function sc(e){return h("get","/v1/buckets/{folder}",{folder:e.replace(/^s3:\/\//i,"")})}function tm({onClose:e}){return n(X,{title:"Browse a bucket",hint:"Name a bucket or a folder in it, like s3://l\
ibrary/series. The server lists it with its own credentials.",schema:{properties:{folder:{type:"string",title:"Bucket"}}},initial:{folder:localStorage.getItem(ic)??"s3://"},submit:"Browse",check:({folder:t=""})=>Qd.
test(t)?[]:[{field:"folder",detail:"Write it like s3://library/series."}],call:({folder:t=""})=>sc(t),fieldOf:()=>"folder",onClose:e,onDone:({folder:t=""})=>localStorage.setItem(ic,Ht.value=t)})}function mo(){
return Ht.value?n("button",{type:"button",onClick:()=>Ht.value=null,children:"Library"}):n(F,{dialog:e=>n(tm,{onClose:e}),children:"Bucket\u2026"})}function Sr({folder:e,search:t,children:o}){let{value:r,
refusal:i}=we(l=>G(sc(e),l),[e,is.value,We(em)]),s=ie(()=>r?.map(l=>st(`${l.url} ${ut(l)}`))??[],[r]),a=ie(()=>{let l=On(t);return r?.filter((u,p)=>l.every(c=>s[p].includes(c)))},[r,t]);return n(w,{children:[
n(Y,{children:i?.message}),!a&&!i&&n($,{title:"Reading the bucket\u2026"}),a?.length===0&&n($,{title:r?.length?"No file matches":`Nothing is in ${e}`}),a&&a.length>0&&n(Ut,{label:"Bucket files",rows:a,
height:46,keyOf:({url:l})=>l,children:l=>n("div",{class:"row file",...Mn("media",l.url),children:[n("div",{class:"what",children:[n(C,{children:Ie(l.url)}),n(C,{class:"dim small",children:[l.url.slice(
e.length,-Ie(l.url).length).replace(/^\//,""),ut(l)].filter(Boolean).join(" \xB7 ")})]}),o(l)]})})]})}var Qd,ic,em,Ht,is,ss=v(()=>{"use strict";$e();R();D();pe();Te();ro();be();uo();re();N();po();I();
y();Qd=/^(s3:\/\/)?[a-z\d][\w.-]*(\/|$)/i,ic="lamina.bucket",em=3e4,Ht=B(null),is=B(0)});function as({path:e,stored:t,onSaved:o}){return Ge.value?n(F,{class:"quiet",label:`Facts of ${e}`,dialog:r=>n(X,{title:`Facts of ${Ie(e)}`,hint:"An event or an item that has none of its own takes thes\
e. A break's time counts from the start of the file.",schema:V("FileFacts"),initial:t,submit:"Save",call:(i,s)=>h("patch","/v1/media/{path}",{path:e},qe(s,i)),unfolded:!0,onClose:r,onDone:o}),children:"\
Facts\u2026"}):null}function wr({stored:{advert:e,breaks:t=[]}}){return n(w,{children:[e&&n(O,{tone:"plain",children:"Advert"}),t.length>0&&n(O,{tone:"plain",title:`At ${t.map(({at_s:o})=>ae(o)).join(
", ")}`,children:oe(t.length,"break")})]})}var ls=v(()=>{"use strict";D();U();he();Te();et();be();N();I();y()});function Cr(e,t=""){xn();let{files:o}=Re.value,r=ie(()=>o.map(i=>st(`${i.path} ${ut(i)}`)),[o]);return ie(()=>{let i=On(e);return o.filter(({path:s},a)=>s.startsWith(t)&&i.every(l=>r[a].includes(l)))},
[o,e,t])}function fo({value:e,set:t}){return n("input",{class:"grow",type:"search","aria-label":"Search media",placeholder:"Search",value:e,onInput:({currentTarget:o})=>t(o.value)})}function nm(){let{
files:e,isWhole:t,error:o}=Re.value;return o?n(Y,{children:o}):t?e.length>0?n($,{title:"No file matches"}):n($,{title:"No media yet",children:Ge.value&&n("p",{children:"Drop files here, or copy them i\
nto the server's media folder."})}):n($,{title:"Reading the library\u2026"})}function kr({files:e,isMarked:t,children:o}){return e.length===0?n(nm,{}):n(Ut,{label:"Media files",rows:e,height:46,keyOf:({
path:r})=>r,children:r=>n("div",{class:"row file",...Mn("media",r.path),children:[n(ht,{path:r.thumbnail,label:"Thumbnail",placeholder:r.video?void 0:r.audio.length>0?"\u266A":/\.(\w{1,5})$/.exec(r.path)?.[1]},
r.modified),n("div",{class:"what",children:[n(C,{class:r.error?"dim":"",children:Ie(r.path)}),n(C,{class:"dim small",children:[r.path.slice(0,-Ie(r.path).length),ut(r)].filter(Boolean).join(" \xB7 ")})]}),
t&&n(wr,{stored:r}),n("span",{class:"figure dim length",children:r.duration_s?ae(r.duration_s):""}),o(r)]})})}var cs=v(()=>{"use strict";R();nn();U();ro();uo();N();Pn();po();I();ls();y()});function Er({folder:e}){let t=ne(null);return Ge.value?n(w,{children:[n("button",{type:"button",onClick:()=>t.current?.click(),children:"Upload\u2026"}),n("input",{ref:t,type:"file",multiple:!0,hidden:!0,
onChange:({currentTarget:o})=>{es(o.files??[],e),o.value=""}})]}):null}function xr({folder:e,children:t}){return n("div",{class:"column grow",onDrop:({dataTransfer:o})=>Ge.value&&es(o?.files??[],e),children:t})}
function ac(){return yt.value.length===0?null:n("ul",{class:"uploads","aria-label":"Uploads",children:yt.value.map(e=>n("li",{children:[n("div",{class:"line",children:[n(C,{class:"grow",children:e.path}),
e.state==="sending"&&n("progress",{"aria-label":`Upload of ${e.path}`,value:e.sent}),e.state==="waiting"&&n("span",{class:"dim",children:"Waiting"}),(e.state==="exists"||e.state==="failed")&&n("button",
{type:"button",onClick:()=>Zi(e,e.state==="exists"),children:e.state==="exists"?"Replace":"Try again"}),n("button",{type:"button",class:"quiet",onClick:()=>ts(e),children:"Cancel"})]}),n(Y,{children:e.
state==="exists"?"There is already a file of this name.":e.error})]},e))})}var Or=v(()=>{"use strict";R();U();ns();N();y()});function Tr({verb:e,onPick:t}){let[o,r]=S(""),[i,s]=[Cr(o),Ht.value],a=ie(()=>i.filter(({video:u,audio:p,error:c})=>u||p.length>0||c),[i]),l=u=>n("button",{type:"button",class:"quiet","aria-label":`${e}\
 ${u}`,disabled:!t,onClick:()=>t?.(u),children:e});return n(w,{children:[n("div",{class:"line padded",children:[n(fo,{value:o,set:r}),n(mo,{}),!s&&n(Er,{folder:""})]}),s?n(Sr,{folder:s,search:o,children:({
url:u})=>l(u)}):n(xr,{folder:"",children:n(kr,{files:a,children:({path:u})=>l(u)})})]})}var us=v(()=>{"use strict";R();ss();cs();Or();y()});function ps({channel:e}){let t=_r(e.name),o=t.value??tn(e)?.number??Ye(e),r=l=>{t.value=l};ue(()=>r(o),[e.name]);let[i,s]=S(tn(e)?"inspector":"media"),a=e.layers[o];return n("div",{class:"with-side",children:[
n("div",{class:"desk",children:[n("div",{class:"monitors",children:[n(Ql,{channel:e,number:o}),n(Ml,{channel:e,layer:a,select:r}),n(zl,{channel:e})]}),n(nc,{channel:e,selected:o,select:r})]}),M.value&&
n("aside",{class:"panel side","aria-label":"Inspector and media",children:[n("div",{class:"tabs",children:[n(ve,{class:"tab",isOn:i==="inspector",set:()=>s("inspector"),shortcut:"I",children:"Inspecto\
r"}),n(ve,{class:"tab",isOn:i==="media",set:()=>s("media"),shortcut:"B",children:"Media bin"})]}),i==="media"?n(Tr,{verb:"Cue",onPick:l=>{fe(ao(e,o,l)).then(K)}}):a?n(Hl,{channel:e,layer:a},o):n($,{title:"\
No layer is selected"})]})]})}var lc=v(()=>{"use strict";R();U();z();re();N();rn();Wl();Yi();ec();ji();rs();oc();us();y()});async function ho(e){if(!Me.value)return De(e);let{url:t}=await G(h("post","/v1/signed-urls",{},{path:e,valid_for_s:om}));return t.startsWith("/")?De(t):t}function Bn(e){return ho(h("get","/v1/recordi\
ngs/{path}",{path:e}).path)}var om,ds=v(()=>{"use strict";D();pe();U();om=24*3600});function Fn({headings:e,children:t,...o}){return n("table",{class:`listing ${o.class}`,children:[n("thead",{children:n("tr",{children:[e.map(r=>n("th",{children:r})),n("td",{})]})}),n("tbody",{children:t})]})}
var Ar=v(()=>{"use strict";y()});function rm(e,t){let o=t;for(let r=2;o in e.outputs;r++)o=`${t}-${r}`;return o}function pc({channel:e,preset:t,onClose:o}){let r="key"in t.fields,i=({key:s})=>r&&!s?.trim()?[{field:"key",detail:"The s\
tream key is missing."}]:[];return n(X,{title:`New output: ${t.label}`,hint:t.hint,schema:{properties:{name:Pr,...t.fields,bitrate:{type:"integer",title:"Video bit rate",default:"To suit the format"}}},
initial:{name:rm(e,t.label.toLowerCase()),...t.initial?.(e)},submit:"Start output",check:s=>[...ft(s),...i(s)],call:s=>h("put",Ot,{channel:e.name,output:s.name},t.output(s),Ae),fieldOf:({field:s},a)=>a===
412?"name":s==="url"&&r?"server":s.replace(/^video\./,""),onClose:o})}var Pr,cc,uc,dc=v(()=>{"use strict";D();Te();I();y();Pr={type:"string"},cc=({url:e="",bitrate:t})=>({type:"stream",url:e.trim(),video:{
bitrate:t}}),uc=[{label:"YouTube",hint:"The stream key is in YouTube Studio, under Go live. Sending begins at once.",fields:{key:{type:"string",title:"Stream key",format:"password"},server:Pr},initial:()=>({
server:"rtmp://a.rtmp.youtube.com/live2"}),output:({key:e="",server:t="",bitrate:o})=>({type:"stream",url:`${t.trim().replace(/\/+$/,"")}/${e.trim()}`,video:{bitrate:o,key_interval_s:2}})},{label:"SRT",
hint:"This address waits for a caller. To call a receiver, give its own, like srt://host:9000.",fields:{url:Pr},initial:()=>({url:"srt://0.0.0.0:9000?mode=listener"}),output:cc},{label:"UDP",hint:"MPE\
G-TS to one machine, or to a multicast group like udp://239.0.0.1:5000.",fields:{url:Pr},initial:()=>({url:"udp://127.0.0.1:5000"}),output:cc},{label:"HLS",hint:"Served from here, for web players and \
CDNs.",fields:{},output:({bitrate:e})=>({type:"hls",video:{bitrate:e}})},{label:"Record",hint:"Recording begins at once. The file is listed under Recordings.",fields:{path:{type:"string",title:"File"}},
initial:({name:e})=>({path:`${e}-${ge(Date.now())}-${Fe(Date.now()).replaceAll(":","")}.mp4`}),output:({path:e="",bitrate:t})=>({type:"file",path:e.trim(),video:{bitrate:t}})}]});function mc(e,t,o){return h("get",`${Ot}/{file}`,{channel:e.name,output:t.name,file:o}).path}function im(e,t){if(t.type==="stream"){let[,i,s]=/^srt:\/\/(?:0\.0\.0\.0|\[::\]|([^?]*))(:\d+)(?=[/?]).*\bmode=listener/.
exec(t.url)??[];return{shown:t.url,copied:()=>s?`srt://${i||location.hostname}${s}`:t.url}}let o={channel:e.name,output:t.name};if(t.type==="hls"){let i=mc(e,t,"index.m3u8");return{shown:De(i),copied:()=>ho(
i)}}async function r(){let{file:i}=(await G(h("get",Ot,o))).status;if(!i)throw new W(409,"This recording has not begun a file yet.");return Bn(i)}return{shown:t.status.file??t.path,copied:r}}function ms({
channel:e,output:t}){return n(A,{class:"danger steady",call:h("delete",Ot,{channel:e,output:t.name}),confirm:!0,children:t.type==="file"&&t.status.state!=="disabled"?"Stop":"Remove"})}function sm({output:e}){
let{push:t}=e.status,o=e.type==="hls"?e.url:e.type==="file"&&e.upload_url;if(!t||!o)return null;let r=`${oe(t.waiting_files,"file")} waiting, ${ae(t.lag_s)} behind`;return n(w,{children:[n(C,{class:"d\
im small",children:`Pushed to ${o}`}),n(C,{class:"dim small",children:t.waiting_files>0?r:"Nothing is waiting"})]})}function am({channel:e,output:t}){let{name:o,status:r}=t,[i,{shown:s,copied:a}]=[{channel:e.
name,output:o},im(e,t)],l=r.encoders.map(({name:m,width:f,height:d})=>`${m} ${f}\xD7${d}`).join(", "),[u,p]=[r.state!=="disabled",r.error??r.push?.error],c=r.dropped_frames>0&&`${oe(r.dropped_frames,"\
frame")} dropped`;return n("tr",{children:[n("th",{scope:"row",children:n(C,{children:o})}),n("td",{children:n(It,{output:t})}),n("td",{children:[n(C,{children:s}),r.waiting_for_caller?n(C,{class:"dim\
 small",children:"Give its URL to the receiver, which calls it."}):!r.error&&n(C,{class:"dim small",children:[l,c].filter(Boolean).join(" \xB7 ")}),n(sm,{output:t}),p&&!r.waiting_for_caller&&n("span",
{class:"faulty",children:p})]}),n("td",{class:"figure",children:Fa(r.bitrate)}),n("td",{class:"figure dim",children:At(r.bytes_sent)}),n("td",{children:n("div",{class:"line wraps",children:[n("div",{class:"\
line",children:[t.type==="hls"&&t.segments==="fmp4"&&n(it,{text:()=>ho(mc(e,t,"index.mpd")),children:"Copy DASH URL"}),n(it,{text:a,children:"Copy URL"})]}),n("div",{class:"line",children:[n(F,{class:"\
quiet",dialog:m=>n(X,{title:`Output ${o}`,hint:t.type==="file"&&u?"Saving a change completes this file, and goes on in one with the next free name.":void 0,schema:Se({$ref:Q(V("Output")).discriminator?.
mapping[t.type]},f=>f!=="type"),initial:{...t},submit:"Save",call:(f,d)=>h("patch",Ot,i,qe(d,f)),onClose:m}),children:"Edit\u2026"}),n(A,{class:"switch steady",call:h("patch",Ot,i,{enabled:!u}),confirm:u,
children:u?"Switch off":"Switch on"}),n(ms,{channel:e.name,output:t})]})]})})]})}function fc({channel:e}){let t=Object.values(e.outputs),{path:o}=h("get",`${j}/stream.ts`,{channel:e.name});return n("d\
iv",{class:"page",children:[n("section",{class:"panel","aria-label":"Outputs",children:[n("header",{children:[n("h2",{class:"grow",children:"Outputs"}),M.value&&n("span",{class:"dim",children:"Add"}),
uc.map(r=>n(F,{dialog:i=>n(pc,{channel:e,preset:r,onClose:i}),children:r.label}))]}),t.length===0?n($,{title:"This channel is sent nowhere yet",children:M.value&&n("p",{children:"Choose a kind of outp\
ut above."})}):n(Fn,{class:"outputs",headings:["Name","State","Address","Bit rate","Sent"],children:t.map(r=>n(am,{channel:e,output:r},r.name))})]}),n("section",{class:"panel","aria-label":"Watch in a\
 player",children:n("header",{children:[n("h2",{children:"Watch in a player"}),n(C,{class:"grow",children:De(o)}),n(O,{tone:e.status.viewers>0?"good":"plain",children:oe(e.status.viewers,"viewer")}),n(
it,{text:()=>ho(o),children:"Copy URL"})]})}),Me.value&&n("p",{class:"dim",children:"A copied URL of this server is signed, and works for a day."})]})}var fs=v(()=>{"use strict";D();pe();U();ds();he();
Te();et();ye();Mt();be();N();Ar();I();Jt();dc();y()});function hs({title:e,source:t}){return e||Ne(t)}function je(e,t){return e.replace(/`([^`]+)`|(events\[\d+\])(?:\.\w+| \(".*?"\))?/g,(o,r,i)=>{let s=t.get(r??i);return s?`\u201C${s}\u201D`:r?`\u201C${r}\
\u201D`:o})}function hc(e){return new Map(e.flatMap((t,o)=>[t.id??"",`events[${o}]`].map(r=>[r,hs(t)])))}var kt=v(()=>{"use strict";I()});function In(){return n("span",{class:"dim clipped",children:["Times in ",go]})}var go,yo=v(()=>{"use strict";y();go=Intl.DateTimeFormat().resolvedOptions().timeZone});async function cm(e,t){let o=URL.createObjectURL(await(await ze(e)).blob());Object.assign(document.createElement("a"),{href:o,download:t}).click(),setTimeout(()=>URL.revokeObjectURL(o),6e4)}function um({
entry:{loudness_lufs:e,true_peak_db:t}}){let o=t==null?"":`. Its highest true peak was ${Pt(t)} dBTP`;return n("span",{class:"figure dim lufs",title:`Integrated loudness${o}`,children:e!=null&&`${Pt(e)}\
 LUFS`})}function Rr({channel:e,at:t,titles:o}){let[r,i]=S(""),s=r||ge(t),a={channel:e,query:{from:new Date(`${s}T00:00`).toJSON(),until:new Date(`${s}T24:00`).toJSON()}},{value:l,refusal:u}=we(async m=>(await yn(
h("get",`${j}/as-run`,a),m)).reverse(),[s,eo(e).value]),p=ie(()=>{let m=(l??[]).flatMap(({id:f,kind:d,title:g,item:_,source:b})=>_?[[_,b]]:d==="event"?[[f,g]]:[]);return new Map([...o??[],...m])},[l,o]),
c=()=>{cm(h("get",`${j}/as-run.csv`,a),`${e}-${s}.csv`).catch(m=>K(W.from(m)))};return n(w,{children:[n("div",{class:"line padded",children:[n("input",{type:"date","aria-label":"Day",defaultValue:s,onChange:({
currentTarget:m})=>i(m.value)},ge(t)),n(In,{}),n("span",{class:"grow"}),n("button",{type:"button",onClick:c,children:"Download CSV"})]}),n(Y,{children:u?.message}),l?.length===0?n($,{title:"Nothing wa\
s logged on this day",children:n("p",{children:"The log holds what a schedule or a playlist has put on air."})}):n(Ut,{label:"As-run log",rows:l??[],height:32,keyOf:({start:m,id:f,item:d,frames:g})=>`${m}\
 ${f} ${d??""} ${g}`,children:m=>n("div",{class:m.on_air?"row listed now":"row listed",children:[n("span",{class:"mark",children:m.on_air&&n(O,{tone:"air",children:"Now"})}),n("span",{class:"figure st\
art",children:Ve(m.start,Date.parse(`${s}T12:00`))}),n(C,{class:"title",children:m.title||m.source}),n(C,{class:"grow dim",children:m.detail?je(m.detail,p):m.title&&m.title!==m.source?m.source:""}),m.
reason&&n(O,{tone:lm.includes(m.reason)?"fault":"warning",children:L(m.reason)}),n(um,{entry:m}),n("span",{class:"dim length",children:L(m.kind)}),n("span",{class:"figure dim length",children:m.on_air?
"":m.frames===0?"Not aired":ae(m.duration_s)})]})})]})}var lm,gs=v(()=>{"use strict";R();D();pe();te();re();N();po();I();kt();yo();y();lm=["failed","feed_lost","stand_in","interrupted"]});function yc({changes:e,isPreview:t,children:o}){return n("div",{class:"changes grow",role:"status","aria-label":t?"What it would change":"What the import changed",children:[n("p",{children:o}),e.length>
0&&n(mt,{label:"Each change",faults:[],open:t,children:[n("table",{class:"faults",children:n("tbody",{children:e.slice(0,ys).map(({kind:r,start:i,title:s})=>n("tr",{children:[n("th",{scope:"row",children:n(
O,{tone:dm[r],children:L(r)})}),n("th",{class:"figure",children:i&&`${ge(i)} ${Fe(i)}`}),n("td",{children:s})]}))})}),e.length>ys&&n("p",{class:"dim",children:["And ",oe(e.length-ys,"other"),"."]}),e.
some(({start:r})=>r)&&n(In,{})]})]})}function vs({report:e,isPreview:t}){let{added:o,replaced:r,removed:i,unchanged:s,expired:a,ignored_columns:l}=e,u=`${oe(o.length,"event")} added, ${r.length} repla\
ced, ${i.length} removed`,p=pm.flatMap(c=>e[c].map(({title:m,start:f,was:d})=>({kind:c,start:f,title:d&&d!==m?`${m}, in place of ${d}`:m})));return n(yc,{changes:p,isPreview:t,children:[n("strong",{children:`${t?
"If you import it":"Imported"}: ${u}.`}),s>0&&` Unchanged: ${s}.`,a>0&&` Dropped as over a week old: ${a}.`,l.length>0&&` Columns that are ignored: ${l.join(", ")}.`]})}function gc(e,t){let o=i=>JSON.
stringify({...i,id:void 0}),r=new Map;for(let i of t.map(o))r.set(i,(r.get(i)??0)+1);return e.filter(i=>{let s=o(i),a=r.get(s)??0;return r.set(s,a-1),a<=0})}function vc({before:e,after:t}){let[o,r]=ie(
()=>[gc(e,t),gc(t,e)],[e,t]),i=[...o.map(s=>({kind:"removed",title:pt(s)})),...r.map(s=>({kind:"added",title:pt(s)}))];return n(yc,{changes:i,isPreview:!0,children:[n("strong",{children:`If you import\
 it: ${oe(r.length,"item")} added, ${o.length} removed.`}),t.length>r.length&&` Kept, in the file's order: ${t.length-r.length}.`]})}function bc({channel:e}){return Jn.value?.channel!==e?null:n("div",
{class:"line padded imported",children:[n(vs,{report:Jn.value.report}),n("button",{type:"button",class:"quiet",onClick:()=>Jn.value=null,children:"Dismiss"})]})}var ys,pm,dm,Jn,Lr=v(()=>{"use strict";
$e();R();Bt();N();I();yo();y();ys=200,pm=["removed","replaced","added"],dm={removed:"fault",replaced:"warning",added:"good"},Jn=B(null)});function Et(e){return!!(e.start??e.repeat)}function _c(e,t,o){let r=e.findIndex(({id:s})=>s===t);if(o>r)return!0;let i=e.findLastIndex((s,a)=>a<=r&&Et(s));return i>0&&o<=i}function bs(e,t,o){let[r,i]=[
e[t],e[0]],s=e.toSpliced(t,1);return o>0||t===0?s.toSpliced(o>t?o-1:o,0,r):[{...r,start:i.start,repeat:i.repeat},{...i,start:void 0,repeat:void 0},...s.slice(1)]}function Sc(e,t,o){return bs([...e,t],
e.length,o)}var $r=v(()=>{"use strict"});function _s({repeat:e}){return e?(e.every_s??86400)*1e3:1/0}function mm({start:e,repeat:t},o){if(e)return Date.parse(e);let[r,i]=[Date.parse(t?.from??""),Date.parse(t?.until??"")];return i<o?i:r>o?r:Number.
MAX_SAFE_INTEGER}function wc(e,t,o,r){let i=[],s=new Map;for(let p of e){(Et(p)||i.length===0)&&i.push([]);let[c,m]=[i.at(-1),p.id??""];s.set(m,{block:c,index:c.length}),c.push({id:m,event:p,head:c[0]?.
event??p})}let a=new Map,l=new Set;for(let p of t){let c=s.get(p.id);if(!c||l.has(c.block))continue;let m=a.get(c.block)??[],f=m.at(-1);f&&s.get(f.id).index<c.index?m.push(p):f?.id===p.id&&p.item&&p.start-
f.start<_s(c.block[0].event)?m[m.length-1]={...f,end:p.end}:f&&f.end>r?l.add(c.block):a.set(c.block,[p])}for(let p of[...[...a.values()].flat(),...o]){let c=s.get(p.id);c&&(c.block[c.index].airing=p)}
let u=p=>{let c=p.reduce((m,{airing:f})=>Math.min(m,f?.start??1/0),1/0);return c<1/0?c:mm(p[0].event,r)};return i.map(p=>({block:p,start:u(p)})).sort((p,c)=>p.start-c.start).flatMap(({block:p})=>p)}var Ss=v(
()=>{"use strict";$r()});function hm(e){let t=new Map;for(let o of e)(t.get(o.id)??t.set(o.id,[]).get(o.id)).push(o);return t}function ws(e){let{id:t,item:o,start:r,end:i}=e;return{id:t,item:o,title:ut(e),start:Date.parse(r),
end:i?Date.parse(i):1/0}}function kc(e,t,o){let r={...t,adverts:!0};return G(h("get",`${se}/programs`,{channel:e.name,query:r}),o)}function Ec(e){let[t,o]=[{channel:e.name},!!e.status.schedule],[r,i]=[
fi(e.name).value,We(fm)],s=(c,m)=>we(async f=>o?c(f):void 0,[o,r,m]).value,a=s(async c=>{let m=await ze(h("get",se,t),{signal:c});return{schedule:await m.json(),tag:m.headers.get("ETag")??""}}),l=s(c=>kc(
e,{},c),i),u=s(c=>G(h("get",`${se}/check`,t),c),i),p=s(c=>G(h("get",`${se}/now`,t),c),eo(e.name).value);return ie(()=>{if(!o||!a)return;let c=l?.map(ws),[m,f]=[p?.now,p?.next].map(b=>b?ws(b):void 0),d=a.
schedule.events??[],g=[f,m].filter(b=>b!==void 0),_=wc(d,c??[],g,Ze(e));return{...a,airings:c,rows:_,rowOf:new Map(_.map(b=>[b.id,b])),titles:hc(d),findingsOf:hm(u??[]),now:m,next:f,hasRunOut:!!p&&!m&&
!f}},[o,a,l,u,p])}function xc(e,t,o,r){let{value:i}=we(async a=>{if(!t||o===null)return;let l={from:new Date(o).toJSON(),until:new Date(o+r).toJSON()},u=await kc(e,l,a);return{from:o,until:o+r,airings:u.
map(ws)}},[t?.airings,o,r]);if(o!==null&&i)return i;let s=Ze(e);return t?.airings&&{from:s-Cc,until:s+Cc,airings:t.airings}}function Xn(e,t,o){let[r,i]=[t.schedule.events??[],t.rows.at(-1)],s=i&&r[r.indexOf(
i.event)+1]?.id;return h("post",`${se}/events`,{channel:e.name},{...o,before:s})}var fm,Cc,vo=v(()=>{"use strict";R();D();pe();te();z();re();I();kt();Ss();fm=2e4,Cc=864e5});function Oc({status:e,faults:t}){return e===0?[{field:"",detail:"The file could not be sent. Choose it again."}]:e===412?[{field:"",detail:"Someone has just changed the list. Nothing was imported."}]:
t}function ym({faults:e}){return n(w,{children:[n(Y,{children:`It cannot be imported. The file has ${oe(e.length,"fault")}:`}),n("table",{class:"faults",children:n("tbody",{children:e.slice(0,gm).map(
({field:t,detail:o})=>n("tr",{children:[n("th",{scope:"row",children:t.replace("row","Row")}),n("td",{children:o.replace(/^row \d+[:,]? ?/,"")})]}))})})]})}function Dr(e){let{hint:t,route:o,initial:r={},
version:i,call:s,preview:a,onImported:l,onClose:u}=e,[p,c]=S(),[m,f]=S(),[d,g]=S(r),[_,b]=S(!1),[E,k]=S(),x=ie(()=>({}),[p,d,i,Zn.value]);Z(()=>{if(!p)return;let J=new AbortController,{signal:ce}=J;return G(
s(p,{...d,dry_run:!0}),ce).then(q=>ce.aborted||k({of:x,reply:q,faults:[]}),q=>ce.aborted||k({of:x,faults:Oc(W.from(q))})),()=>J.abort()},[x]);let{reply:P,faults:le=[]}=(p&&E)??{},Je=P!==void 0&&E?.of===
x,nt=(wt.value?.paths[o]?.post?.parameters??[]).filter(J=>J.in==="query"&&J.name!=="dry_run"),Be=Object.fromEntries(nt.map(({name:J,schema:ce,description:q})=>[J,{...ce,description:q}])),vt=le.filter(
({field:J})=>/^row \d/.test(J));function Le(J){c(J),k(void 0),!(!J||!("name"in Be)||d.name&&d.name!==m)&&(f(J.name),g({...d,name:J.name}))}async function Ke(){if(!Je||_)return;b(!0);let J=await fe(s(p,
d),ce=>l?.(ce));if(b(!1),!J)return u();k(ce=>ce?.of===x?{of:x,faults:Oc(J)}:ce)}return n(Nt,{title:"Import a file",onClose:u,children:n("form",{onSubmit:J=>{J.preventDefault(),Ke()},children:[n("div",
{class:"body",tabIndex:0,children:[n("p",{class:"dim",children:t}),n("div",{class:"field",children:[n("label",{for:"imported",children:"File"}),n("input",{id:"imported",type:"file",onClick:({currentTarget:J})=>{
J.value="",Le(void 0)},onChange:({currentTarget:J})=>Le(J.files?.[0])})]}),n(tt,{schema:{properties:Be},value:d,onChange:J=>g(J),path:"",faults:le.filter(J=>!vt.includes(J))}),vt.length>0&&n(ym,{faults:vt}),
P!==void 0&&a(P),p&&!E&&n("p",{class:"dim",children:"Reading the file\u2026"})]}),n(Li,{submit:"Import",call:()=>s(p??new File([],"schedule.csv"),d),disabled:!Je||_,onClose:u})]})})}var gm,Cs=v(()=>{"\
use strict";R();pe();te();he();Te();Bt();be();re();N();I();y();gm=500});function Tc(e){return e.type==="file"&&e.folder!=="recordings"?e.path:void 0}function Mr(e){return Qo.value.get(Tc(e)??"")}function Nr(e){return ut(Mr(e)??{})}function bo(e){if(!Tc(e)||!Re.value.isWhole)
return;let t=Mr(e);return t?t.error?"unplayable":void 0:"missing"}function Ac(e,t){let{in_s:o,out_s:r}=e.in_s||e.out_s!=null?e:t;return[o??0,Math.min(r??1/0,t.duration_s??1/0)]}function Un(e,t){if(bo(
e))return 0;if(e.duration_s!=null)return e.duration_s;let o=Mr(e);if(e.type!=="file"||e.loop||!o)return 1/0;if(!o.duration_s)return t.still_s??1/0;let[r,i]=Ac(e,o);return(i-r)/(e.speed??1)}function Br({
duration_s:e,items:t=[]}){return e??t.reduce((o,r)=>o+Un(r,{}),0)}function Fr({breaks:e=[],source:t,duration_s:o}){let r=Mr(t);if(e.length>0||t.type!=="file"||t.loop||!r)return e;let[i,s]=Ac(t,r);return(r.
breaks??[]).filter(({at_s:a})=>a>=i&&a<s).map(a=>({...a,at_s:(a.at_s-i)/(t.speed??1)})).filter(({at_s:a})=>a<(o??1/0))}var _o=v(()=>{"use strict";nn();I()});function Ir(e){let{rows:t,now:o,next:r,move:i,insert:s,mayMove:a=Pc,mayLand:l=Pc}=e,[u]=S({index:t.findIndex(({id:m})=>m===(o??r))}),p=m=>vr(l(m)?{media:f=>{fe(s(f,m)).then(K)},row:f=>{let d=t.findIndex(
g=>g.id===f);d>=0&&a(d)&&d!==m&&fe(i(d,m)).then(K)}}:{}),c=(m,f)=>f>=0&&f<=t.length&&a(m)&&l(f);return n(w,{children:[t.length===0?n("div",{class:"column grow",...p(0),children:n($,{title:"Nothing is \
listed yet",children:M.value&&n("p",{children:"Drag files here from the media bin, or import a list. The first file goes on air at once."})})}):n(Ut,{label:e.label,rows:t,height:32,keyOf:({id:m=""})=>m,
reveal:u,children:(m,f)=>n("div",{class:`row listed ${m.id===o?"now":m.id===r?"next":""}`,...a(f)&&Mn("row",m.id??""),...p(f),children:[n("span",{class:"mark",children:m.id===o?n(O,{tone:"air",children:"\
Now"}):m.id===r&&n(O,{tone:"cued",children:"Next"})}),e.children(m,f),n(A,{class:"quiet icon",label:"Move up",call:()=>i(f,f-1),disabled:!c(f,f-1),children:"\u2191"}),n(A,{class:"quiet icon",label:"Mo\
ve down",call:()=>i(f,f+2),disabled:!c(f,f+2),children:"\u2193"})]})}),M.value&&t.length>0&&n("div",{class:"last-drop dim",...p(t.length),children:e.hasRunOut?"The list has run out. Drop here to play \
a file at once":"Drop here to put it last"})]})}var Pc,ks=v(()=>{"use strict";R();U();ye();uo();re();N();po();y();Pc=()=>!0});function Rc({channel:e,layer:t}){let[o,r]=[{channel:e.name,layer:t.number},t.source],i=!!r.watch,a=we(async c=>i?G(h("get",`${T}/items`,o),c):void 0,[r.watch,We(3e3)]).value??r.items??[],{error:l}=t.status,
u=a.reduce((c,m)=>c+Un(m,r),0),p=[i&&`Folder ${r.watch}`,oe(a.length,"item"),u>0&&u<1/0&&ae(u)];return n(w,{children:[n("div",{class:"line padded wraps",children:[["loop","shuffle"].map(c=>n(A,{call:h(
"patch",T,o,{source:{[c]:!r[c]}}),pressed:!!r[c],children:L(c)})),n("span",{class:"dim",children:p.filter(Boolean).join(" \xB7 ")}),n(C,{class:"grow faulty",children:l?je(l,new Map(a.map(c=>[c.id??"",
pt(c)]))):""}),n(F,{dialog:c=>n(X,{title:"Add an item",schema:{properties:{item:V("Item")}},initial:{item:{type:"file",path:""}},submit:"Add",call:({item:m})=>h("post",`${T}/items`,o,m),fieldOf:({field:m})=>`\
item.${m.replace(/^source\.items\[\d+\]\./,"")}`,onClose:c}),children:"Add item\u2026"}),n(F,{dialog:c=>n(Dr,{hint:"A CSV, M3U or ffplayout file with no start times. It replaces the list, and what is \
on air plays on.",route:`${T}/import`,preview:({source:m})=>n(vc,{before:a,after:m.items??[]}),call:(m,f)=>h("post",`${T}/import`,{...o,query:f},m),onClose:c}),children:"Import\u2026"}),n(F,{class:"qu\
iet danger",label:"Remove the playlist",dialog:c=>n(X,{title:`Remove playlist ${t.number}`,hint:"It goes off air at once, and its list is lost. Its files stay in the library, and the layer keeps its s\
ettings.",schema:{properties:{}},initial:{},submit:"Remove playlist",call:()=>An(e,t.number),onClose:c}),children:"Remove\u2026"})]}),n(Ir,{label:"Items",rows:a,now:t.status.item,next:t.status.next_item,
hasRunOut:bn(t),mayMove:()=>!i,mayLand:()=>!i,move:(c,m)=>h("post",`${T}/items/{item}/move`,{...o,item:a[c].id},{before:a[m]?.id}),insert:(c,m)=>h("post",`${T}/items`,o,{..._t(c),before:a[m]?.id}),children:(c,m)=>{
let[f,d,g]=[bo(c),Un(c,r),{...o,item:c.id??""}];return n(w,{children:[n("span",{class:"figure dim length",children:m+1}),n(C,{class:"grow",children:c.title||Nr(c)||pt(c)}),c.advert&&n(O,{tone:"plain",
children:"Advert"}),f&&n(O,{tone:"fault",children:L(f)}),n("span",{class:"figure dim length",children:d>0&&d<1/0&&ae(d)}),n(A,{class:"quiet",call:h("post",`${T}/items/{item}/jump`,g),confirm:!0,children:"\
Play now"}),n(A,{class:"quiet danger",call:h("delete",`${T}/items/{item}`,g),confirm:!0,disabled:i,children:"Remove"})]})}})]})}var Lc=v(()=>{"use strict";D();pe();hn();he();Te();z();ye();be();re();N();
I();rn();Lr();Cs();_o();ks();kt();y()});function vm({channel:e,onClose:t}){let{items:o,...r}=Q(V("BreakNow")).properties;return n(X,{title:"Break now",hint:"Its items play first. The schedule's spots, and then its slate, fill it to its leng\
th.",schema:{properties:{...r,items:o}},initial:{duration_s:Es.value},submit:"Start break",call:i=>h("post",`${se}/break`,{channel:e.name},i),onClose:t,onDone:({duration_s:i})=>Es.value=i??Es.value})}
function $c({channel:e}){return n(w,{children:[n(F,{dialog:t=>n(vm,{channel:e,onClose:t}),children:"Break now\u2026"}),n(A,{call:h("post",`${se}/return`,{channel:e.name}),confirm:!0,children:"Return"})]})}
var Es,Dc=v(()=>{"use strict";$e();D();he();Te();ye();be();y();Es=B(120)});function bm(){let{properties:e}=Se(V("Schedule"),o=>o!=="events"),t=Q(V("Source")).discriminator.mapping.playlist;return{properties:{...e,spots:{...e?.spots,discriminator:{mapping:{playlist:t}}}}}}function xs({
channel:e,plan:t,onClose:o}){let r={channel:e.name};return n(X,{title:t?"Schedule settings":"New schedule",hint:"The schedule takes over this layer. Filler plays in its gaps, and in place of what fail\
s. Breaks are filled from the spots, and then with the slate.",schema:bm(),initial:t?{...t.schedule,events:void 0}:{layer:e.layers[10]?Ye(e):10,time_zone:go},submit:t?"Save":"Make schedule",call:(i,s)=>t?
h("patch",se,r,qe(s,i)):h("put",se,r,i,Ae),onClose:o})}function Mc({channel:e,plan:t,onClose:o}){return n(X,{title:"Remove the schedule",hint:`Layer ${t.schedule.layer} goes off air at once. The fille\
r and ${oe(t.rows.length,"event")} are lost. The as-run log stays.`,schema:{properties:{}},initial:{},submit:"Remove schedule",call:()=>h("delete",se,{channel:e.name}),onClose:o,onDone:()=>Jn.value=null})}
function _m(e){let[t,o]=[Se(V("ScheduleEvent"),a=>a!=="id"&&a!=="import"),Q(V("Repeat"))],r=({properties:a},l,u)=>({...a,[l]:{...a?.[l],title:`${L(l)} (${u})`}}),i={...o,type:["object","null"],properties:r(
o,"time",e)};return{...t,required:["source","repeat"],properties:{...r(t,"start",go),repeat:i}}}function Os({channel:e,plan:t,event:o,onClose:r}){let i={channel:e.name,event:o?.id??""};function s(a){let l=u=>!o||
t.schedule.events?.[Number(u)]?.id===o.id;return a.replace(/^events\[(\d+)\]\./,(u,p)=>l(p)?"":u)}return n(X,{title:o?"Edit the event":"Add an event",hint:`With no start, it follows the event before i\
t.${o?` Its id is ${o.id}.`:""}`,schema:_m(t.schedule.time_zone??"UTC"),initial:o??{source:{type:"file",path:""}},submit:o?"Save":"Add",call:(a,l)=>o?h("patch",`${se}/events/{event}`,i,qe(l,a)):Et(a)?
h("post",`${se}/events`,i,a):Xn(e,t,a),fieldOf:({field:a})=>a.replace(/^events\[\d+\]\./,""),reword:a=>je(s(a),t.titles),onClose:r})}function Nc({channel:e,onClose:t}){return n(X,{title:"Override the \
schedule",hint:"It goes on air at once, until it ends or you rejoin.",schema:V("Override"),initial:{source:{type:"file",path:""}},submit:"Put on air",call:o=>h("post",`${se}/override`,{channel:e.name},
o),onClose:t})}function Ts({channel:e,plan:t,onClose:o}){let r=t?.schedule.time_zone??"UTC";return n(Dr,{hint:"A CSV, M3U or ffplayout file. It replaces the earlier import of the same name and days, a\
nd the events between its own starts on the days that it names. Its times are read in the time zone below.",route:`${se}/import`,initial:{mode:"merge",time_zone:r==="UTC"?go:r},version:t?.tag,preview:i=>n(
vs,{report:i,isPreview:!0}),onImported:i=>Jn.value={channel:e.name,report:i},call:(i,s)=>h("post",`${se}/import`,{channel:e.name,query:s},i,t?{"If-Match":t.tag}:Ae),onClose:o})}var Bc=v(()=>{"use stri\
ct";D();he();Te();et();z();I();Lr();Cs();kt();$r();vo();yo();y()});function Fc({plan:e,row:{event:t,head:o}}){if(!o.repeat)return null;let[{time:r,every_s:i,last_time:s,days:a,from:l,until:u},p]=[o.repeat,e.schedule.time_zone??"UTC"],c=[a?.length?a.map(L).join(", "):
"Every day",`at ${r} in ${p}`,i&&`and then every ${ae(i)} until ${s??"midnight"}`,l&&`from ${l}`,u&&`until ${u}`].filter(Boolean).join(" ");return t===o?n(O,{tone:"plain",title:c,children:"Repeats"}):
n(O,{tone:"plain",title:`It repeats with \u201C${hs(o)}\u201D: ${c}`,children:"Follows a repeat"})}function Ic({row:{event:e}}){let t=Fr(e).map(o=>{let r=Br(o);return`After ${ae(o.at_s)}${r<1/0?`, for\
 ${ae(r)}`:""}`});return t.length===0?null:n(O,{tone:"plain",title:t.join(`
`),children:oe(t.length,"break")})}function Jc({plan:e,row:{id:t,head:o,airing:r},now:i}){let s=e.findingsOf.get(t)??[];return n(w,{children:[...new Set(s.map(({kind:a})=>a))].map(a=>{let l=s.filter(f=>f.
kind===a),u=a==="gap"||a==="overlap",p=l.map(({at:f,detail:d})=>(u&&f?`${Ve(f,i)}: `:"")+je(d,e.titles)),c=l[0].at,m=u&&o.repeat&&c&&r&&Date.parse(c)>r.end+1e3;return n(O,{tone:Sm[a],title:p.slice(0,wm).
join(`
`),children:L(a)+(m?` on ${ge(c)}`:"")},a)})})}var Sm,wm,Xc=v(()=>{"use strict";N();I();_o();kt();y();Sm={gap:"warning",overlap:"warning",trim:"warning",late:"warning",subtitles:"warning",missing:"fau\
lt",unplayable:"fault"},wm=6});function Uc({channel:e,plan:t}){let[{missing_files:o,runs_out_at:r},i]=[e.status.schedule,Ze(e)],s=o.map(a=>je(a,t.titles));return n(w,{children:[s.length>0&&n("p",{class:"faulty padded-across",title:s.
join(`
`),children:`Due soon, and cannot play: ${s[0]}${s.length>1?` (and ${oe(s.length-1,"other")})`:""}`}),r&&Date.parse(r)>i&&n(C,{class:"dim padded-across",children:`The last event ends at ${Ve(r,i)}.`})]})}
var Hc=v(()=>{"use strict";z();N();I();kt();y()});function Jr(e,t){let{mode:o,in_break:r,on_air:i,remaining_s:s}=e.status.schedule,[a,l]=[r?"break":i?.kind??"gap",Ze(e)],u=o==="hold"&&a!=="override",p=!u&&t.next&&t.next.start>l?t.next.start:1/0;return{
state:[u&&"Held",Cm[a]].filter(Boolean).join(" \xB7 "),title:i?a==="break"&&i.source||i.title||i.source:"Nothing",detail:i?.reason==="stand_in"?je(i.detail??"",t.titles):"",start:i?Date.parse(i.start):
l,end:s!=null?l+s*1e3:a==="override"?1/0:p}}var Cm,As=v(()=>{"use strict";z();kt();Cm={event:"",break:"Break",filler:"Filler",override:"Override",gap:"Gap"}});function km({channel:e}){let[t,o]=[{channel:e.name},e.status.schedule?.mode];return n(w,{children:[n(A,{class:"take",call:h("post",`${se}/take`,t),confirm:!0,shortcut:"T",children:"Take next"}),n(A,{call:h(
"post",`${se}/hold`,t),pressed:o==="hold",disabled:o==="hold",children:"Hold"}),n(A,{call:h("post",`${se}/skip`,t),confirm:!0,children:"Skip"}),n(A,{call:h("post",`${se}/rejoin`,t),confirm:!0,children:"\
Rejoin"}),n(F,{dialog:r=>n(Nc,{channel:e,onClose:r}),children:"Override\u2026"})]})}function Em({channel:e,plan:t}){let{state:o,title:r,detail:i,end:s}=Jr(e,t),a=(s-_n(e))/1e3;return n("div",{class:"l\
ine showing",role:"group","aria-label":"On the schedule's layer",children:[n("span",{class:"dim figure",children:"On air"}),o&&n(O,{tone:"warning",children:o}),n(C,{children:r}),n(C,{class:"grow dim",
children:i}),a<1/0&&n("span",{class:"figure",title:"Time left",children:["\u2212",ae(Math.ceil(a))]}),n($c,{channel:e})]})}function xm({channel:e,plan:t,row:o,edit:r}){let[{id:i,event:s,airing:a},l]=[
o,Ze(e)],u=a?.start??s.start,p=s.title||Nr(s.source),c=s.source.type==="playlist"?s.source:void 0,m=[p&&Ne(s.source),c?.resume&&"resumes",c?.whole_items&&"whole items"];return n(w,{children:[n("span",
{class:Et(s)?"figure start hard":"figure start dim",title:Et(s)?"A hard start":"It follows on",children:u&&Ve(u,l)}),n(C,{class:a&&a.end<=l?"title dim":"title",children:p||Ne(s.source)}),n(C,{class:"g\
row dim",children:m.filter(Boolean).join(" \xB7 ")}),s.advert&&n(O,{tone:"plain",children:"Advert"}),n(Ic,{row:o}),n(Fc,{plan:t,row:o}),n(Jc,{plan:t,row:o,now:l}),n("span",{class:"figure dim length",children:a&&
a.end<1/0&&ae((a.end-a.start)/1e3)}),M.value&&n("button",{type:"button",class:"quiet",onClick:r,children:"Edit\u2026"}),n(A,{class:"quiet danger",call:h("delete",`${se}/events/{event}`,{channel:e.name,
event:i}),confirm:!0,children:"Remove"})]})}function Om({channel:e,plan:t}){let o={channel:e.name},r=ie(()=>t.rows.map(({event:d})=>d),[t]),[i,s]=S(null),[a,l]=S(!1),u=ie(()=>t.rows.filter(({id:d})=>t.
findingsOf.has(d)),[t]),p=a&&u.length>0,c=d=>!p&&_c(r,t.now?.id,d),m=d=>h("patch",se,o,{events:d},{"If-Match":t.tag});function f(d,g){let _={source:_t(d)};return g<r.length?m(Sc(r,_,g)):Xn(e,t,_)}return n(
w,{children:[n(Em,{channel:e,plan:t}),n("div",{class:"line padded wraps",children:[n(km,{channel:e}),n("span",{class:"dim figure",children:oe(r.length,"event")}),u.length>0&&n(ve,{isOn:a,set:l,class:"\
caution",children:[u.length.toLocaleString("en")," to check"]}),n("div",{class:"line last",children:[n(F,{dialog:d=>n(Os,{channel:e,plan:t,onClose:d}),children:"Add event\u2026"}),n(F,{dialog:d=>n(Ts,
{channel:e,plan:t,onClose:d}),children:"Import\u2026"}),n(F,{class:"quiet",dialog:d=>n(xs,{channel:e,plan:t,onClose:d}),children:"Settings\u2026"}),n(F,{class:"quiet danger",label:"Remove the schedule",
dialog:d=>n(Mc,{channel:e,plan:t,onClose:d}),children:"Remove\u2026"})]})]}),e.status.schedule?.last_error&&n(C,{class:"faulty padded-across",children:`Last fault: ${je(e.status.schedule.last_error,t.
titles)}`}),n(Uc,{channel:e,plan:t}),n(Ir,{label:"Events",rows:p?u:t.rows,now:t.now?.id,next:t.next?.id,mayMove:d=>!Et(r[d])&&c(d),mayLand:c,hasRunOut:t.hasRunOut,move:(d,g)=>m(bs(r,d,g)),insert:f,children:d=>n(
xm,{channel:e,plan:t,row:d,edit:()=>s(d.event)})},`${p} ${!!(t.now??t.next)}`),i&&n(Os,{channel:e,plan:t,event:i,onClose:()=>s(null)})]})}function Wc({channel:e,plan:t}){return t?n(Om,{channel:e,plan:t}):
e.status.schedule?n($,{title:"Reading the schedule\u2026"}):n($,{title:"This channel has no schedule",children:[n("p",{children:"A schedule plays events at set times, and fills the gaps. For clips one\
 after another, a playlist is enough."}),n("div",{class:"line",children:[n(F,{class:"primary",dialog:o=>n(xs,{channel:e,onClose:o}),children:"New schedule\u2026"}),n(F,{dialog:o=>n(Ts,{channel:e,onClose:o}),
children:"Import\u2026"})]})]})}var qc=v(()=>{"use strict";R();D();hn();U();z();ye();be();N();I();Dc();Bc();_o();ks();Xc();kt();$r();Hc();vo();As();y()});function Gc(e,t){let o=t/jc,r=[];for(let i of e){let[s,a]=[r.at(-1),i.end-i.start<o&&i.kind==="plain"?"many":i.kind];s?.kind===a&&i.end-i.start<o&&i.start-s.end<o?s.end=i.end:r.push({...i,kind:a,title:a===
"many"?"Short events":i.title})}return r}function Am(e,{title:t,start:o,end:r}){let i=0;return Fr(e).flatMap(s=>{let a=o+(s.at_s+i)*1e3,l=Br(s);i+=l;let u=Math.min(r,a+l*1e3);return a<r&&l<1/0?[{title:`\
Break in ${t}`,start:a,end:u,kind:"break"}]:[]})}function Vc(e,t,o,r,i){let s=[],a=e.schedule.filler?"Gap: filler":"Gap",l=Math.max(t.from,Math.min(t.airings[0]?.start??o,o)),u=p=>{if(p-l<=100)return;
let c={start:l!==t.from&&l!==o,end:p!==t.until};s.push({title:a,start:l,end:p,kind:"gap",isKnown:c})};for(let p of t.airings){let{id:c,item:m,title:f,start:d,end:g}=p;if(u(Math.min(d,t.until)),l=Math.
max(l,g),d>=i)break;let _=e.findingsOf.get(c)?.some(({kind:P})=>P==="missing"||P==="unplayable"),b=e.rowOf.get(c),E=P=>Math.abs(P-d)<(m?g-d:b?_s(b.head):1/0)/2,k=e.now?.id===c&&(m?d<=o&&o<g:E(e.now.start)),
x=e.next?.id===c&&E(e.next.start);s.push({title:f,start:d,end:g,kind:_?"missing":k?"now":x?"next":"plain"}),b&&!m&&g-d>(i-r)/Tm&&s.push(...Am(b.event,p))}return u(t.until),s.filter(({start:p,end:c})=>c>
r&&p<i)}function Kc(e,t){let{state:o,title:r,start:i,end:s}=Jr(e,t),a=!e.status.schedule?.on_air;return{title:[o,!a&&r].filter(Boolean).join(": "),start:i,end:s,kind:a?"gap":"now",isKnown:{start:!a,end:!0}}}
function zc({title:e,start:t,end:o,kind:r,isKnown:i},s){let a=[i?.start!==!1&&`from ${Ve(t,s)}`,i?.end!==!1&&o<1/0&&`until ${Ve(o,s)}`];return[e,r==="missing"&&"(cannot play)",...a].filter(Boolean).join(
" ")}function Yc(e,t,o){let[r,{item:i,state:s}]=[t.source,t.status],[a,l,u]=[r.items??[],_n(e),Lt(e,t)];if(!i||s==="ended")return[];let p=u?l-(u.position-u.from)*1e3:l,c=u?l+u.left*1e3:1/0,m=[{title:He(
e,t),start:p,end:c,kind:"now"}],f=a.findIndex(({id:d})=>d===i);if(f<0||r.shuffle)return m;for(;c<o&&m.length<20*jc&&(++f<a.length||r.loop);){let d=a[f%a.length],g=c+Un(d,r)*1e3,_=!m.some(({kind:b})=>b===
"next");m.push({title:pt(d),start:c,end:g,kind:bo(d)?"missing":_?"next":"plain"}),c=g}return m}var jc,Tm,Zc=v(()=>{"use strict";z();I();_o();As();Ss();jc=250,Tm=40});function eu({channel:e,plan:t,playlists:o}){let[r,i]=S(),s=r??Qc[e.status.schedule?1:0],[a,l]=S(null),[u,p,c]=[_n(e),s.minutes*Ps,s.every*Ps],m=a??u-p*Pm,f=m+p,d=x=>Math.min(100,Math.max(0,(x-m)/p*100)),
g=new Date(m).getTimezoneOffset()*Ps,_=Math.ceil((m-g)/c)*c+g,b=Array.from({length:Math.ceil((f-_)/c)},(x,P)=>_+P*c),E=o.map(x=>[`Playlist ${x.number}`,Yc(e,x,f).filter(({end:P})=>P>m)]),k=xc(e,t,a,p);
return t&&E.unshift(["On air",[Kc(e,t)].filter(({start:x,end:P})=>P>m&&x<f)],["Schedule",k?Vc(t,k,u,m,f):[]]),E.length===0&&E.push(["Nothing planned",[]]),n("section",{class:"panel","aria-label":"Time\
line",children:[n("header",{children:[n("h2",{children:"Timeline"}),n(In,{}),n("span",{class:"grow dim clipped",children:a!==null&&`From ${Ve(m,u)}`}),n("div",{class:"segments","data-repeatable":!0,children:[
n("button",{type:"button","aria-label":"Earlier",onClick:()=>l(m-p/2),children:"\u2039"}),n(ve,{isOn:a===null,set:()=>l(null),children:"Now"}),n("button",{type:"button","aria-label":"Later",onClick:()=>l(
m+p/2),children:"\u203A"})]}),n("div",{class:"segments",children:Qc.map(x=>n(ve,{isOn:x===s,set:()=>i(x),children:x.label}))})]}),n("div",{class:"timeline",children:[n("span",{}),n("div",{class:"ruler",
children:b.map(x=>n("span",{style:{left:`${d(x)}%`},children:Fe(x).slice(0,5)}))}),E.map(([x,P])=>n(w,{children:[n("span",{class:"dim",children:x}),n("div",{class:"lane",role:"group","aria-label":`Lan\
e ${x}`,children:[Gc(P,p).map(le=>n("div",{class:`block ${le.kind}`,style:{left:`${d(le.start)}%`,width:`${d(le.end)-d(le.start)}%`},title:zc(le,u),children:d(le.end)-d(le.start)>3&&n("span",{children:le.
title})})),u>m&&u<f&&n("i",{class:"needle",style:{left:`${d(u)}%`}})]})]}))]})]})}var Ps,Qc,Pm,tu=v(()=>{"use strict";R();z();N();I();Zc();vo();yo();y();Ps=6e4,Qc=[{label:"10 min",minutes:10,every:1},
{label:"1 h",minutes:60,every:10},{label:"6 h",minutes:360,every:60},{label:"24 h",minutes:1440,every:180}],Pm=.15});function nu({channel:e}){xn();let t=Ec(e),o=Pe(e).filter(({source:c})=>c?.type==="playlist"),[r,i]=S(e.status.schedule?"schedule":o[0]?.number??"schedule"),s=o.find(({number:c})=>c===r),a=!s&&r!=="log",
[l,u]=[{channel:e.name},Ye(e)];function p(c){let m=_t(c);return s?h("post",`${T}/items`,{...l,layer:s.number},m):Xn(e,t,{source:m})}return n("div",{class:"with-side",children:[n("div",{class:"desk",children:[
n(eu,{channel:e,plan:t,playlists:o}),n("section",{class:"panel grow","aria-label":"Lists",children:[n("div",{class:"tabs",children:[n(ve,{class:"tab",isOn:a,set:()=>i("schedule"),children:"Schedule"}),
o.map(({number:c})=>n(ve,{class:"tab",isOn:r===c,set:()=>i(c),children:["Playlist ",c]},c)),n(ve,{class:"tab",isOn:r==="log",set:()=>i("log"),children:"As-run log"}),n("span",{class:"grow"}),n(A,{class:"\
quiet",call:h("put",T,{...l,layer:u},{source:{type:"playlist"}},Ae),onReply:c=>c?K(c):i(u),children:"New playlist"})]}),a&&n(bc,{channel:e.name}),a&&n(Wc,{channel:e,plan:t}),s&&n(Rc,{channel:e,layer:s},
s.number),r==="log"&&n(Rr,{channel:e.name,at:Ze(e),titles:t?.titles})]})]}),M.value&&n("aside",{class:"panel side","aria-label":"Media bin",children:[n("header",{children:n("h2",{children:"Media bin"})}),
n(Tr,{verb:(s?bn(s):t?.hasRunOut)?"Play":"Add",onPick:s||a&&t?c=>{fe(p(c)).then(K)}:void 0})]})]})}var ou=v(()=>{"use strict";R();D();hn();nn();U();z();ye();re();N();us();gs();Lr();vo();Lc();qc();tu();
y()});function Xr({id:e,subtitle:t,isSelected:o,shortcut:r,select:i,children:s}){let a=ne(null);return Z(()=>{o&&a.current?.scrollIntoView({block:"nearest"})},[o]),n("li",{ref:a,class:o?"selected":void 0,"a\
ria-label":`Strip of ${So(e)}`,onClick:({target:l})=>l.closest("input, button")??i(),children:[n("button",{type:"button",class:"name","aria-label":`Select ${So(e)}`,"aria-pressed":o,"aria-keyshortcuts":r,
onClick:({currentTarget:l})=>{l.focus(),i()},children:n(C,{children:String(e)})}),n(C,{class:"subtitle small dim",children:t}),s]})}var So,Ur=v(()=>{"use strict";R();N();y();So=e=>typeof e=="number"?`\
layer ${e}`:`bus ${e}`});function ru({id:e,isPreFader:t}){return typeof e=="string"?So(e):`${So(e)}, ${t?"before":"after"} its fader`}function Rm(e,{id:t,isPreFader:o}){return typeof t=="string"?h("get",`${j}/sound.wav`,{channel:e,
query:{bus:t}}):h("get",`${T}/sound.wav`,{channel:e,layer:t,query:{pre_fader:o}})}function iu(e,t){let[o,r]=S(null),i=o!==null&&!t.includes(o.id);return Z(()=>{i&&r(null)},[i]),cr(o&&Rm(e,o),()=>r(null)),
{heard:o,hear:r}}function wo({tap:e,headphones:{heard:t,hear:o},shortcut:r,children:i}){let s=t?.id===e.id&&t.isPreFader===e.isPreFader,a=`${i}: ${ru(e)}`;return n("button",{type:"button",class:"liste\
n","aria-label":a,"aria-pressed":s,"aria-keyshortcuts":r,title:r?`${a} [${r}]`:a,onClick:()=>o(s?null:e),children:i})}function su({headphones:{heard:e,hear:t}}){return n("div",{class:"line grow",children:[
n("span",{class:"heard",role:"status",children:e&&n(C,{children:`Listening to ${ru(e)}`})}),e&&n("button",{type:"button","aria-keyshortcuts":"X",title:"[X]",onClick:()=>t(null),children:"Stop listenin\
g"})]})}var Hr=v(()=>{"use strict";R();D();Ji();N();Ur();y()});function Rs({sends:e={}},t){return Object.hasOwn(e,t)?e[t]:void 0}function pn(e,t,o){return h("patch",j,{channel:e},t===Xe?o:{buses:{[t]:o}})}function au(e,t){let o=Pe(e).filter(i=>Rs(i,t)),r=Object.fromEntries(
o.map(({number:i})=>[i,{sends:{[t]:null}}]));return h("patch",j,{channel:e.name},{buses:{[t]:null},layers:r})}function Wr({field:e}){return e.replace(/^buses(\.[^.]+\.?)?/,"")}var Co=v(()=>{"use stric\
t";D();z()});function Ls(e,t){if(t===Xe)return"Program";let{sends_only:o,exclude_layers:r=[],language:i,audio_description:s}=e.buses?.[t]??{};return[o&&"Sends only",r.length>0&&`Minus ${r.join(", ")}`,i,s&&"Descri\
bed"].filter(Boolean).join(" \xB7 ")||"All layers"}function lu({channel:e,bus:t,...o}){return n(Xr,{id:t,subtitle:Ls(e,t),...o,children:[n("div",{class:"strip",children:[n(Dn,{}),n(Kl,{channel:e.name,
bus:t}),n(gt,{label:`Volume of bus ${t}`,db:(e.buses?.[t]??e).volume_db,set:r=>pn(e.name,t,{volume_db:r})})]}),n("div",{class:"segments",children:n(wo,{tap:{id:t},headphones:o.headphones,shortcut:o.isSelected?
"H":void 0,children:"Listen"})})]})}function cu({channel:e,onDone:t}){let{properties:o}=Se(V("Bus"),i=>!["volume_db","exclude_layers"].includes(i)),r=i=>Rt(e).includes(i)?[{field:"name",detail:"There \
is already a bus of this name."}]:[];return n(F,{shortcut:"N",dialog:i=>n(X,{title:"New bus",hint:"It hears every layer after its fader. With Sends only, it hears just those that you send to it.",schema:{
properties:{name:{type:"string"},...o}},initial:{},submit:"Add bus",check:s=>[...ft(s),...r(s.name)],call:({name:s="",...a})=>pn(e.name,s,a),fieldOf:Wr,unfolded:!0,onClose:i,onDone:({name:s})=>t(s)}),
children:"Add bus\u2026"})}var $s=v(()=>{"use strict";he();Te();z();be();un();Hr();Co();Ur();y()});function Lm(e,t,o,r){let s=(ee.value?.find(({name:a})=>a===e)?.buses?.[t]?.exclude_layers??[]).filter(a=>a!==o);return pn(e,t,{exclude_layers:r?[...s,o]:s})}function qr({channel:e,layer:t,bus:o}){let[
r,i]=[e.buses?.[o],Rs(t,o)],s=i??{volume_db:r?.sends_only?cn:0},a=!!r?.exclude_layers?.includes(t.number),l=`layer ${t.number} to ${o}`,u=p=>h("patch",T,{channel:e.name,layer:t.number},{sends:{[o]:p}});
return n("div",{class:a?"send excluded":"send",role:"group","aria-label":`Send of ${l}`,children:[n(C,{class:"small",children:o}),n(gt,{label:`Level of ${l}`,db:s.volume_db,set:p=>u({volume_db:p})}),n(
"div",{class:"segments",children:[n(A,{call:u({...!i&&s,pre_fader:!s.pre_fader}),label:`Pre fader: ${l}`,pressed:!!s.pre_fader,children:"Pre"}),o!==Xe&&n(A,{class:"mute",call:()=>Lm(e.name,o,t.number,
!a),inTurn:!0,label:`Exclude layer ${t.number} from ${o}`,pressed:a,children:"Exclude"}),n(A,{class:"quiet reset",call:u(null),label:`Reset the send of ${l}`,disabled:!i,children:"\xD7"}),!M.value&&s.
pre_fader&&n(O,{tone:"plain",children:"Pre"}),!M.value&&a&&n(O,{tone:"warning",children:"Excluded"})]})]})}var Ds=v(()=>{"use strict";D();te();U();z();ye();un();N();Co();y()});function $m(e){return e===0?"C":`${e<0?"L":"R"}${Math.round(Math.abs(e)*100)}`}function Dm({channel:e,layer:t}){let o=Math.round(Math.abs($n(e)?.ducking_db[t.number]??0));return n(O,{tone:o>0?"warning":
"plain",title:`Ducked by layers: ${t.duck?.by_layers?.join(", ")||"none"}`,children:o>0?`Duck \u2212${o} dB`:"Duck"})}function uu({channel:e,layer:t,sendsTo:o,...r}){let{number:i}=t,s={channel:e.name,
layer:i},a=l=>r.isSelected?l:void 0;return n(Xr,{id:i,subtitle:He(e,t),...r,children:[n("div",{class:"badges",children:t.duck&&n(Dm,{channel:e.name,layer:t})}),n("div",{class:"strip",children:[n(Dn,{}),
n("div",{class:"pre-fader",title:"Before the fader",children:n(Vl,{...s})}),n(yr,{...s}),n(gt,{label:`Volume of layer ${i}`,db:t.volume_db,set:l=>h("patch",T,s,{volume_db:l})})]}),n(fr,{class:"pan",label:`\
Pan of layer ${i}`,title:"Pan. Double-click for the center",min:-1,max:1,step:.05,value:t.pan??0,wording:$m,set:l=>h("patch",T,s,{pan:l})}),n("div",{class:"segments",children:[n(A,{call:h("patch",T,s,
{mute:!t.mute}),label:`Mute layer ${i}`,pressed:!!t.mute,class:"mute",shortcut:a("M"),children:"Mute"}),n(wo,{tap:{id:i,isPreFader:!0},headphones:r.headphones,shortcut:a("P"),children:"PFL"}),n(wo,{tap:{
id:i},headphones:r.headphones,shortcut:a("H"),children:"AFL"}),!M.value&&t.mute&&n(O,{tone:"warning",children:"Muted"})]}),o&&n(qr,{channel:e,layer:t,bus:o},o)]})}var pu=v(()=>{"use strict";D();U();z();
ye();un();N();Ki();Hr();Ds();Ur();y()});function du({channel:e,bus:t}){let o=t===Xe,{shown:r,change:i,faults:s}=Ln(`Bus ${t}`,{...o?e:e.buses?.[t]},l=>pn(e.name,t,l)),a=o?Se(V("ChannelDocument"),l=>["limiter","loudness_lufs"].includes(l)):Se(
V("Bus"),l=>l!=="volume_db");return n("div",{class:"scrolls padded",children:[n("p",{class:"hint dim",children:["A change goes on air as you enter it. ",o&&"The layout is in the channel's Settings."]}),
n(ln,{schema:a,value:r,apply:i,path:"",faults:s.map(l=>({...l,field:Wr(l)})),unfolded:!0})]})}var mu=v(()=>{"use strict";he();dr();mr();z();Co();y()});function Mm({channel:e,number:t}){let[o,r]=S(!1),[i,s]=[e.layers[t],o||!M.value];return n(w,{children:[n("div",{class:"tabs",onClick:fu,children:[n("h2",{class:"grow clipped",children:["Layer ",t]}),M.
value&&n(ve,{class:"tab",isOn:!s,set:()=>r(!1),shortcut:"I",children:"Processing"}),n(ve,{class:"tab",isOn:s,set:()=>r(!0),shortcut:"S",children:"Sends"})]}),s?n("div",{class:"scrolls sends",tabIndex:M.
value?void 0:0,children:Rt(e).map(a=>n(qr,{channel:e,layer:i,bus:a},a))},t):n(Jl,{channel:e.name,layer:i},t)]})}function Nm({channel:e,bus:t}){return n(w,{children:[n("div",{class:"tabs",onClick:fu,children:[
n("h2",{class:"grow",children:n(C,{children:`Bus ${t}`})}),M.value&&n(ve,{class:"tab",isOn:!0,set:()=>{},shortcut:"I",children:"Setup"})]}),M.value?n(du,{channel:e,bus:t}):n("p",{class:"padded dim",children:Ls(
e,t)}),t===Xe?n(zi,{channel:e.name}):n("div",{class:"padded",children:n(A,{class:"danger",call:au(e,t),confirm:!0,children:"Remove bus"})})]})}function hu({channel:e,selected:t}){return n("aside",{class:"\
panel side strip-side","aria-label":"Selected strip",children:t===null?n($,{title:"No strip is selected"}):typeof t=="number"?n(Mm,{channel:e,number:t}):n(Nm,{channel:e,bus:t},t)})}var fu,gu=v(()=>{"u\
se strict";R();U();z();ye();N();Yi();$s();Vi();Co();Ds();mu();y();fu=({target:e})=>e.closest("button")?.focus()});function yu({channel:e}){let[t,o]=[Pe(e),Rt(e)],r=[...t.map(({number:m})=>m),...o],i=iu(e.name,r),[s,a]=[Bm(e.name),Fm(e.name)],l=s.value??tn(e)?.number??Xe,u=o.find(m=>m===a.value)??o[1];ue(()=>{s.value=
l,a.value=u??null},[u]);let p=r.indexOf(l),c=m=>({isSelected:m===l,shortcut:m===r[p+1]?"K":m===r[p-1]?"J":void 0,select:()=>{s.value=m,typeof m=="string"&&m!==Xe&&(a.value=m)},headphones:i});return n(
"div",{class:"with-side",children:[n("div",{class:"mixer",children:[n("section",{class:"panel","aria-label":"Layers",children:[n("header",{children:[n("h2",{children:"Layers"}),n(su,{headphones:i}),u&&
n("label",{class:"line dim",children:["Sends to",n("select",{value:u,onChange:({currentTarget:m})=>a.value=m.value,children:o.map(m=>n("option",{children:m},m))})]})]}),t.length===0?n($,{title:"This c\
hannel has no layers yet"}):n("ul",{class:"strips",children:t.map(m=>n(uu,{channel:e,layer:m,sendsTo:u,...c(m.number)},m.number))})]}),n("section",{class:"panel buses","aria-label":"Buses",children:[n(
"header",{children:[n("h2",{class:"grow",children:"Buses"}),n(cu,{channel:e,onDone:m=>c(m).select()})]}),n("ul",{class:"strips",children:o.map(m=>n(lu,{channel:e,bus:m,...c(m)},m))})]})]}),n(hu,{channel:e,
selected:p<0?null:l})]})}var Bm,Fm,vu=v(()=>{"use strict";R();te();z();N();$s();pu();Hr();gu();y();Bm=ot(null),Fm=ot(null)});function Ms(){return Se(V("ChannelDocument"),e=>!["layers","outputs","schedule","buses"].includes(e))}function Im(e,t){let o=qe(e,t);return"transfer"in o?{...o,blend_space:t.blend_space??null}:o}function Jm({
channel:e}){let t={channel:e.name};return n(w,{children:[n(F,{class:"quiet",dialog:o=>n(X,{title:`Settings of ${e.name}`,hint:"A change of format, transfer, audio channels, clock or epoch restarts its\
 streams.",schema:Ms(),initial:{...e},submit:"Save",adjust:(r,{transfer:i})=>r.transfer===i?r:{...r,blend_space:null},call:(r,i)=>h("patch",j,t,Im(i,r)),unfolded:!0,onClose:o}),children:"Settings"}),ct.
value&&n(F,{class:"quiet",dialog:o=>n(X,{title:`Delete ${e.name}`,hint:"It goes off air at once, and its layers, outputs and schedule are lost. Its as-run log stays. Type its name to go on.",schema:{properties:{
name:{type:"string"}}},initial:{},submit:"Delete channel",check:({name:r})=>r===e.name?[]:[{field:"name",detail:"That is not its name."}],call:()=>h("delete",j,t),onClose:o,onDone:()=>location.hash="#\
/"}),children:"Delete\u2026"})]})}function _u({name:e,view:t="live"}){let o=ee.value??[],[r,i]=[o.find(s=>s.name===e),bu.get(t)??ps];return r?n(w,{children:[n("div",{class:"bar channel-bar",children:[
n("div",{class:"chooser",children:[n("select",{"aria-label":"Channel",value:e,onChange:({currentTarget:s})=>location.hash=Qe(s.value,t),children:o.map(({name:s})=>n("option",{children:s},s))}),n(C,{children:e})]}),
n("nav",{"aria-label":"Views of the channel",children:[...bu.keys()].map((s,a)=>n(oo,{href:Qe(e,s),isCurrent:s===t,shortcut:String(a+1),children:L(s)}))}),n("div",{class:"badges grow",children:[n(ur,{
channel:r}),Object.values(r.outputs).map(s=>n(It,{output:s,named:!0}))]}),n("span",{class:"dim figure",children:Ko(r)}),n(Jm,{channel:r})]}),n(i,{channel:r})]}):n($,{title:`There is no channel ${e}`,children:n(
"a",{href:"#/",children:"Go to the overview"})})}var bu,Ns=v(()=>{"use strict";D();te();U();he();Te();et();z();Dt();be();N();I();Il();Jt();lc();fs();ou();vu();y();bu=new Map(Object.entries({live:ps,rundown:nu,
graphics:Fl,outputs:fc,sound:yu}))});var wu,Su=v(()=>{wu=`<h1>The console</h1>
<p>Open the server&#39;s address, such as http://127.0.0.1:9400, in a window at least 1024 pixels wide. The console is tested
in Chromium. It uses only the public API, so a script can do whatever it does. To see how, right-click a button, or use
<strong>Copy as curl</strong> at the foot of a dialog or of the page.</p>
<p>Red is on air, green is cued, and orange is a fault. Times are in the browser&#39;s time zone, which the clock names, unless
a field names another. A button that would take something off air asks for a second press, and a double click counts as
one press. A template&#39;s <strong>Stop</strong> does not ask, since it is timed by eye.</p>
<table>
<thead>
<tr>
<th>View</th>
<th>What it is for</th>
</tr>
</thead>
<tbody><tr>
<td>Overview</td>
<td>Every channel, with its picture, meters, time left, alarms and outputs. A red edge means that it is being sent or watched. Below are the as-run logs of deleted channels</td>
</tr>
<tr>
<td>Live</td>
<td>A channel&#39;s preview, program, layers and sound, and an inspector for the selected layer</td>
</tr>
<tr>
<td>Rundown</td>
<td>A channel&#39;s schedule <span class="dim">(docs/reference/schedule.md)</span> and playlists <span class="dim">(docs/reference/playlists.md)</span>, and its as-run log</td>
</tr>
<tr>
<td>Graphics</td>
<td>A form for each template <span class="dim">(docs/reference/templates.md)</span>, with play, update and stop</td>
</tr>
<tr>
<td>Outputs</td>
<td>Where a channel is sent or recorded</td>
</tr>
<tr>
<td>Sound</td>
<td>A channel&#39;s sound <span class="dim">(docs/reference/sound.md)</span> mixer, with a strip for each layer and each bus</td>
</tr>
<tr>
<td>Media</td>
<td>The library of files that all channels play from, the facts about each, and buckets</td>
</tr>
<tr>
<td>Recordings</td>
<td>What is being recorded, and what has been</td>
</tr>
<tr>
<td>Tokens</td>
<td>Who may use the server</td>
</tr>
<tr>
<td>Webhooks</td>
<td>Where events are posted</td>
</tr>
<tr>
<td>API</td>
<td>Every route and field</td>
</tr>
<tr>
<td>Guide</td>
<td>This page, which needs no internet</td>
</tr>
</tbody></table>
<p>Forms take a time as <code>0:30</code> or <code>1:02:03.5</code>, a time of day as <code>6:00</code>, a bit rate as <code>6M</code> or <code>128k</code>, a format as
<code>640x360p25</code>, and a comma as the decimal point. A refused value goes back to what it was, and the reason stays at the foot
of the page.</p>
<p>Searches ignore letter case and accents, and find names as macOS spells them.</p>
<h2>Signing in</h2>
<p>A server with tokens <span class="dim">(docs/running/security.md)</span> asks for one. The console keeps it until the tab closes, or until you
sign out if you tick <strong>Stay signed in</strong>. <strong>Sign out</strong> signs out every tab of the browser. A viewer sees no controls, and
only an admin makes and deletes channels, tokens and webhooks. A copied command has <code>$LAMINA_TOKEN</code> in the token&#39;s place.</p>
<h2>Live</h2>
<p>Preview, the transport and the inspector belong to the selected layer. A file that is dropped on a layer is cued there,
and waits for <strong>Take</strong>. On the layer of the schedule, or of a playlist that plays, it is added last instead. <strong>Cue\u2026</strong>
takes any other source, such as a file by its <strong>URL</strong> or another channel with a <strong>Delay</strong>, and any transition. A file from the desktop is uploaded first.</p>
<p><strong>Off air</strong> clears only the layer&#39;s source. Its placing, its key and its cue stay, and an automatic cue then waits for
<strong>Take</strong>. <strong>Remove layer</strong> removes all of it. Each layer&#39;s row says if a fallback or a backup feed is on air. Its two
meter bars show the loudest odd and the loudest even sound channel.</p>
<p>The inspector, the faders and <strong>Arrange</strong> act on air at once. Typed text counts on Enter or when you leave the field,
and an emptied number goes back to its default. A choice that needs a second field, such as a fallback&#39;s file, waits
until you have given that too.</p>
<p>A logo leaves the picture during breaks if you tick <strong>Hide in breaks</strong>, under <strong>Picture</strong>. Its row then says so. A feed&#39;s
<strong>Fallback on</strong>, and what a feed or a route does with SCTE-35 cues, are under <strong>Source</strong>, in <strong>More</strong>.</p>
<p>With <strong>Arrange</strong> on, drag a layer or its handles on the program. A corner keeps the shape. Edges and centers snap to the
frame, the safe areas (EBU R 95) and other layers, unless Alt is held. Arrow keys nudge the selected layer, and Escape puts it back. The
box is the layer&#39;s <code>rect</code>, before any rotation. A layer that fills the frame has a box only while it is selected.</p>
<table>
<thead>
<tr>
<th>Key</th>
<th>Does</th>
<th>Key</th>
<th>Does</th>
</tr>
</thead>
<tbody><tr>
<td><code>T</code></td>
<td>Take</td>
<td><code>J</code>, <code>K</code></td>
<td>Select the layer below, or above</td>
</tr>
<tr>
<td><code>C</code></td>
<td>Cue a source</td>
<td><code>N</code></td>
<td>Add a layer</td>
</tr>
<tr>
<td><code>P</code>, <code>L</code>, <code>M</code></td>
<td>Pause, loop, mute</td>
<td><code>A</code>, <code>S</code>, <code>H</code></td>
<td>Arrange, safe areas, listen</td>
</tr>
<tr>
<td><code>Delete</code>, twice</td>
<td>Off air</td>
<td><code>I</code>, <code>B</code></td>
<td>Inspector, media bin</td>
</tr>
<tr>
<td><code>0</code> to <code>5</code></td>
<td>The overview, and a channel&#39;s views</td>
<td><code>?</code></td>
<td>Lists the keys of any view</td>
</tr>
</tbody></table>
<h2>Rundown</h2>
<p>The timeline&#39;s <strong>Schedule</strong> lane shows the plan, with each break as a purple strip. The plan does not follow a hold or
an early take. The <strong>On air</strong> lane and the line above the list show what really plays: an event, a break, an override or
filler, and whether the schedule is held. A playlist is drawn as far as its order and lengths are known, without the
overlap of transitions.</p>
<p>The schedule&#39;s events are listed in order of time. A time in bold is a hard start, and the others follow on. A repeat
stays with its follow-ons, and they are listed once, at the airing that is running or comes next. The timeline
shows each episode of a playlist as the guide <span class="dim">(docs/reference/schedule.md)</span> has it. Above the list, the
console names the files that are due within two hours and cannot play, and says when the last event ends if that is
within two days.</p>
<table>
<thead>
<tr>
<th>Badge</th>
<th>Meaning. Point at it for the particulars</th>
</tr>
</thead>
<tbody><tr>
<td>Now, Next</td>
<td>The event on air, and the one that <strong>Take next</strong> would start</td>
</tr>
<tr>
<td>Repeats</td>
<td>It starts at the same time on several days, or again and again through a day. Its times are in the schedule&#39;s time zone, which <strong>Settings\u2026</strong> sets</td>
</tr>
<tr>
<td>Follows a repeat</td>
<td>It airs each time that the repeat above it does</td>
</tr>
<tr>
<td>2 breaks</td>
<td>It stops for breaks: its own, or those of its file in the library</td>
</tr>
<tr>
<td>Advert</td>
<td>It is left out of the guide, where its time counts toward the event just before it</td>
</tr>
<tr>
<td>Gap, Overlap, Trim, Missing, Unplayable, Late, Subtitles</td>
<td>The check before air <span class="dim">(docs/reference/schedule.md)</span> has found this. A date means that it does not concern the airing that is listed. <strong>To check</strong> lists only suc\
h events</td>
</tr>
</tbody></table>
<p><strong>Break now\u2026</strong> starts a break <span class="dim">(docs/reference/schedule.md)</span> of the length that you give, and the line above the list
counts it down. <strong>Return</strong> ends any break early, or calls off one that is about to start. <strong>Settings\u2026</strong> names the folder
of <strong>Spots</strong> that fill each break, and the <strong>Slate</strong> that takes the rest. An event&#39;s or an item&#39;s own volume, fit and
advert mark are under <strong>More</strong> in its form.</p>
<p>Drag a file in from the bin, or drag a row to another place. Each row also has arrows. In a schedule only follow-ons
move, and none in a way that would shift the event on air. To move a hard start, edit it. A list that is empty or has
run out starts what is added at once, and the bin&#39;s button then reads <strong>Play</strong>. <strong>Remove\u2026</strong> takes a whole schedule or
playlist off air and deletes it. Its files and the as-run log stay.</p>
<p><strong>Import\u2026</strong> shows what the chosen file would add, replace and remove, and imports nothing until it has shown that. If
someone changes the list meanwhile, it shows the new outcome. A playlist is replaced whole. A schedule&#39;s import is named
after its file, so it replaces the earlier one of that name <span class="dim">(docs/reference/import.md)</span>, unless that
is for other days. Change <strong>Name</strong> to keep both.</p>
<p><strong>As-run log</strong> shows one day, the latest entry first. An entry that runs through midnight is on both days. Each has
the integrated loudness of the <code>main</code> bus. Point at that for the true peak.</p>
<h2>Graphics</h2>
<p>Choose a template and a layer, fill in the form, and press <strong>Play</strong>. What you type is kept for each channel and template
until you reload the page. The form follows its template to wherever it is on air, even in a playlist or the schedule,
and shows an OGraf graphic&#39;s step. If the template is cued, <strong>Update</strong> changes the cue, and <strong>Play</strong> takes it.</p>
<h2>Outputs</h2>
<p>The presets add an output for YouTube, SRT, UDP, HLS or a recording, and ask only for what that needs.
<strong>Edit\u2026</strong> has all the other settings <span class="dim">(docs/reference/outputs.md)</span>, and a stream goes on through a change of
them. An SRT listener waits until a receiver calls it, which is not a fault.</p>
<p><strong>Switch off</strong> stops an output and keeps its settings, until you press <strong>Switch on</strong>. A recording then goes on in a new
file.</p>
<p>An HLS output&#39;s <strong>URL</strong>, or a recording&#39;s <strong>Upload URL</strong>, pushes <span class="dim">(docs/reference/push.md)</span> it to an origin. Its row then says
how many files are waiting and for how long, and quotes the origin if it refuses. <strong>Subtitles</strong> are under <strong>More</strong>, and a
picture&#39;s <strong>Rate</strong> and <strong>Burn subtitles</strong> are under <strong>Video</strong>, in <strong>More</strong>.</p>
<p>An HLS output whose <strong>Segments</strong> are fMP4 also has <strong>Copy DASH URL</strong>. <strong>Copy URL</strong> leaves out a stream&#39;s key or passphrase. For a
recording it names the file that is being written. On a server with tokens, a URL of the server itself is signed, and
works for a day.</p>
<h2>Sound</h2>
<p>Each layer and each bus <span class="dim">(docs/reference/sound.md)</span> has a strip, and every change acts on air at once. Select a strip to see
the rest of it at the side: a layer&#39;s <strong>Processing</strong> and all its <strong>Sends</strong>, or a bus&#39;s <strong>Setup</strong>. This selection is apart
from the one in Live. A layer&#39;s thin meter bar is its level before the fader. Double-click a fader for 0 dB, or a pan for
the center.</p>
<p>The foot of each layer&#39;s strip is its send to one bus. Choose that with <strong>Sends to</strong>, or by selecting the bus.</p>
<table>
<thead>
<tr>
<th>Control</th>
<th>Effect</th>
</tr>
</thead>
<tbody><tr>
<td><strong>PFL</strong>, <strong>AFL</strong></td>
<td>Listens to a layer before, or after, its fader, mute, pan and ducking</td>
</tr>
<tr>
<td><strong>Listen</strong></td>
<td>Listens to a bus. One strip is heard at a time, in this browser only, until you leave the view</td>
</tr>
<tr>
<td><strong>Duck</strong></td>
<td>Shows how far other layers turn this one down now</td>
</tr>
<tr>
<td><strong>Pre</strong></td>
<td>Takes the send before the fader, so the bus hears the layer even while it is muted</td>
</tr>
<tr>
<td><strong>Exclude</strong></td>
<td>Keeps the layer out of the bus, whatever its send says. This makes a mix-minus</td>
</tr>
<tr>
<td><strong>\xD7</strong></td>
<td>Removes the send. The bus then hears the layer after its fader, unless it excludes it or is <strong>Sends only</strong></td>
</tr>
<tr>
<td><strong>Remove bus</strong></td>
<td>Removes it and the layers&#39; sends to it. It is refused while an output, a route or a cue names the bus</td>
</tr>
</tbody></table>
<p>To send a bus somewhere, <strong>Edit\u2026</strong> an output, and add a track under <strong>Audio</strong>.</p>
<table>
<thead>
<tr>
<th>Key</th>
<th>Does</th>
<th>Key</th>
<th>Does</th>
</tr>
</thead>
<tbody><tr>
<td><code>J</code>, <code>K</code></td>
<td>Select the strip before, or after</td>
<td><code>M</code></td>
<td>Mute</td>
</tr>
<tr>
<td><code>P</code></td>
<td>Listen before the fader</td>
<td><code>I</code>, <code>S</code></td>
<td>Processing or setup, sends</td>
</tr>
<tr>
<td><code>H</code>, <code>X</code></td>
<td>Listen, stop listening</td>
<td><code>N</code></td>
<td>Add a bus</td>
</tr>
</tbody></table>
<h2>Media</h2>
<p><strong>Upload\u2026</strong>, or a drop from the desktop, puts files into the folder that is shown. Type a new folder&#39;s name to upload
into it. Uploads go on while you use other views. If a name is taken, the upload waits until you choose <strong>Replace</strong> or
<strong>Cancel</strong>.</p>
<p>If you delete a file that is still to air, the console says where it is needed, and offers <strong>Delete anyway</strong>.</p>
<p>Each row names the languages of the file&#39;s subtitle tracks, or a track&#39;s format if it states no language.</p>
<p><strong>Facts\u2026</strong> stores a file&#39;s title, series, episode, rating, image, trims and break points, for every airing of it. The
search finds a file by its title and its series too.</p>
<p><strong>Bucket\u2026</strong> shows a folder like <code>s3://library/series</code> in the library&#39;s place, here and in each media bin, until you press
<strong>Library</strong>. Its files are dragged and added in the same way, and have facts too. This view says how much of each is in
the server&#39;s cache.</p>
<h2>Recordings</h2>
<p>Start a recording <span class="dim">(docs/reference/recordings.md)</span> with <strong>Record</strong> in a channel&#39;s Outputs view. <strong>Stop</strong>, there or in this
view, completes its file and removes the output. Editing a running recording completes its file too, and goes on under
the next free name, such as <code>take1-2.mp4</code>.</p>
<table>
<thead>
<tr>
<th>Button</th>
<th>Effect</th>
</tr>
</thead>
<tbody><tr>
<td><strong>Play</strong></td>
<td>Plays it in the page, if the browser can. The preset&#39;s MP4 suits browsers. For one that does not, such as MXF or ProRes, use <strong>Copy URL</strong> and a player such as VLC</td>
</tr>
<tr>
<td><strong>Download</strong></td>
<td>Saves it, as far as it is written</td>
</tr>
<tr>
<td><strong>Cue\u2026</strong></td>
<td>Cues it on a layer, where it waits for <strong>Take</strong></td>
</tr>
<tr>
<td><strong>Delete</strong></td>
<td>Deletes it, unless it is being written or played</td>
</tr>
</tbody></table>
<p>A file whose output has an <strong>Upload URL</strong> is marked <strong>To upload</strong>, <strong>Uploading</strong>, <strong>Uploaded</strong> or <strong>Upload failing</strong>. Point
at the mark for the address and the reason.</p>
<p>A token that is limited to some channels does not have this view.</p>
<h2>Tokens</h2>
<p>An admin of all channels makes and deletes tokens here. Each has a role <span class="dim">(docs/running/security.md)</span>, and may be
limited to some channels. A new token&#39;s secret is shown until you press <strong>Done</strong> or reload the page, and never again.</p>
<p>On a server with no tokens, whoever can connect is an admin. The first token is therefore an admin&#39;s, and the tab that
makes it is signed in with it. From then on every other browser and script needs a token, and every player a signed URL.
If that secret is lost, <code>lamina token NAME --role admin</code> on the server replaces it.</p>
<h2>Webhooks</h2>
<p>An admin of all channels chooses here which events <span class="dim">(docs/reference/control.md)</span> are posted where. Each row counts the
events that were delivered, are queued, have failed, or were dropped from a full queue, and has the last fault. A secret
is never shown again, and stays as it is unless you change that field.</p>
<h2>API</h2>
<p>The search finds routes by their paths and summaries, and by the names of their parameters and fields. Each example has
this server&#39;s address, and <code>$LAMINA_TOKEN</code> if the server has tokens.</p>
<h2>When the server goes away</h2>
<p>The page says so within 6 s, grays out and takes no input. A server that is starting or stopping counts as away. The page
comes back by itself, and keeps what you typed and the field that you were in.</p>
<p>The windows of one browser share one stream of events, and one window at a time can <strong>Listen</strong>. While it does, the
picture is held back to match the sound. A proxy must not buffer
<code>/v1/events</code> or <code>sound.wav</code>.</p>
`});function Cu(){return n("div",{class:"page narrow",tabIndex:0,children:n("article",{class:"manual",dangerouslySetInnerHTML:{__html:wu}})})}var ku=v(()=>{"use strict";Su();y()});function Eu(){let e=ee.value?.map(({name:o})=>o).join(),{value:t}=we(o=>G(h("get","/v1/as-run",{}),o),[e]);return t?.filter(o=>o.channel_removed)}function Bs(){let e=Eu();return e?.length?n("p",{class:"\
dim",children:["As-run logs of deleted channels:",e.map(({channel:t},o)=>n(w,{children:[o>0?", ":" ",n("a",{href:`#/as-run/${t}`,children:t})]}))]}):null}function xu({name:e}){let t=Eu(),o=t?.find(({channel:r})=>r===
e);return o?n("div",{class:"with-side",children:n("section",{class:"panel grow","aria-label":`As-run log of ${e}`,children:[n("header",{children:[n("h2",{children:"As-run log"}),n("span",{class:"grow",
children:`${e}, from ${ge(o.first_start)} to ${ge(o.last_start)}`}),ct.value&&n(F,{class:"quiet danger",dialog:r=>n(X,{title:`Clear the log of ${e}`,hint:"All of its days are lost. Type the channel's \
name to go on.",schema:{properties:{name:{type:"string"}}},initial:{},submit:"Clear log",check:i=>i.name===e?[]:[{field:"name",detail:"That is not its name."}],call:()=>h("delete",`${j}/as-run`,{channel:e}),
onClose:r,onDone:()=>location.hash="#/"}),children:"Clear\u2026"})]}),n(Rr,{channel:e,at:o.last_start})]})}):t?n($,{title:"No deleted channel of this name has an as-run log"}):null}var Fs=v(()=>{"use \
strict";D();pe();te();U();Te();be();re();N();I();gs();y()});function jr({route:e,path:t,disabled:o,onDeleted:r}){let[i,s]=S();return Ge.value?n(w,{children:[n(A,{class:"quiet danger",label:`Delete ${t}`,call:h("delete",e,{path:t}),confirm:!0,disabled:o,onReply:a=>{
a?.status===409?s(a.message):a?K(a):r()},children:"Delete"}),i&&n(X,{title:`Delete ${t}`,hint:`${i.replace(/^path: |(\. Take it out|; take it off) there first.*$/g,"").replaceAll("`","")}. If you dele\
te it anyway, it will not air.`,schema:{properties:{}},initial:{},submit:"Delete anyway",call:()=>h("delete",e,{path:t,query:{force:!0}}),onClose:()=>s(void 0),onDone:r})]}):null}var Is=v(()=>{"use st\
rict";R();D();U();Te();ye();re();y()});function Ou({video:e,audio:[t],subtitles:o}){let[r=0,i=1]=e?.rate?.split("/").map(Number)??[],s=r?`${e?.interlaced?"i":"p"} ${Number((r/i).toFixed(2))}`:"",a=e&&`${e.width}\xD7${e.height}${s} ${e.codec}${e.
alpha?" alpha":""}`,l=o.map(({language:p,codec:c})=>p??c).join(", "),u=[t&&`${t.channels} ch ${t.codec}`,l&&`Subtitles: ${l}`];return[a,u.filter(Boolean).join(" \xB7 ")].filter(Boolean).join(`
`)}function Um(){let{files:e}=Re.value;return ie(()=>{let t=e.flatMap(({path:o})=>[...o.matchAll(/\//g)].map(({index:r})=>o.slice(0,r+1)));return[...new Set(t)].sort()},[e])}function Hm({folders:e,typed:t,
set:o}){return n(w,{children:[n("input",{type:"search","aria-label":"Folder",placeholder:"All folders",title:"Shows this folder, and uploads into it. Type a name for a new one.",list:"folders",value:t,
onInput:({currentTarget:r})=>o(r.value)}),n("datalist",{id:"folders",children:e.map(r=>n("option",{value:r.normalize()}))})]})}function Wm({channel:e}){let t=o=>Nn(e,o,rr);return n("section",{class:"t\
argets","aria-label":e.name,children:[n("h3",{children:n(C,{children:e.name})}),Pe(e).reverse().map(o=>n("div",{class:"line",...t(o.number),children:[n("span",{class:"figure dim",children:o.number}),n(
C,{class:"grow",children:o.source?.type==="playlist"?Ne(o.source):He(e,o)}),o.next&&n(O,{tone:"cued",children:Ne(o.next.source)})]},o.number)),n("div",{class:"line dim",...t(Ye(e)),children:"New layer"})]})}
function qm({cached_bytes:e,size_bytes:t}){return e===0?"":e<t?`${Math.floor(100*e/t)}% cached`:"Cached"}function jm({folder:e}){let[t,o]=S("");return n("section",{class:"panel","aria-label":"Media",children:[
n("header",{children:[n("h2",{children:"Bucket"}),n(C,{children:e}),n(fo,{value:t,set:o}),n(mo,{})]}),n(Sr,{folder:e,search:t,children:r=>n(w,{children:[n(wr,{stored:r}),n("span",{class:"dim",children:qm(
r)}),n("span",{class:"figure dim length",children:At(r.size_bytes)}),n(as,{path:r.url,stored:r,onSaved:()=>is.value++})]})})]})}function Gm(){let[e,t]=S(""),[o,r]=S(""),[i,s]=[Um(),o&&o.replace(/\/?$/,
"/")],a=i.find(u=>u.normalize()===s.normalize())??s,l=Cr(e,a);return n("section",{class:"panel","aria-label":"Media",children:[n("header",{children:[n("h2",{children:"Media"}),n(Hm,{folders:i,typed:o,
set:r}),n(fo,{value:e,set:t}),n("span",{class:"dim figure",children:oe(l.length,"file")+(Re.value.isWhole?"":"\u2026")}),n(mo,{}),n(Er,{folder:a})]}),n(xr,{folder:a,children:n(kr,{files:l,isMarked:!0,
children:u=>n(w,{children:[n("span",{class:`facts ${u.error?"faulty":"dim"}`,title:u.error??Ou(u),children:u.error??Ou(u)}),n("span",{class:"figure dim length",children:At(u.size_bytes)}),n(as,{path:u.
path,stored:u,onSaved:()=>{En()}}),n(jr,{route:"/v1/media/{path}",path:u.path,onDeleted:()=>{En()}})]})})})]})}function Tu(){return n("div",{class:"with-side",children:[Ht.value?n(jm,{folder:Ht.value}):
n(Gm,{}),M.value&&n("aside",{class:"panel side","aria-label":"Layers to drop on",children:[n("header",{children:n("h2",{children:"Drop on a layer"})}),n("div",{class:"scrolls",tabIndex:0,children:[ee.
value?.length===0&&n("p",{class:"padded dim",children:"No channels yet."}),ee.value?.map(e=>n(Wm,{channel:e},e.name))]})]})]})}var Au=v(()=>{"use strict";R();nn();te();U();z();N();I();rn();br();ss();Is();
ls();cs();Or();y()});function Pu(){return!ct.value||xe.value?.channels?null:n(F,{class:"primary",shortcut:"N",dialog:e=>n(X,{title:"New channel",schema:{properties:{name:{type:"string"},...Ms().properties}},initial:{},submit:"\
Make channel",check:ft,call:({name:t="",...o})=>h("put",j,{channel:t},o,Ae),fieldOf:({field:t},o)=>o===412?"name":t,onClose:e,onDone:({name:t})=>location.hash=Qe(t)}),children:"New channel"})}function Km({
channel:e,among:t}){let[o,r]=[tn(e),Object.values(e.outputs)],i=r.some(({status:a})=>a.state==="running")||e.status.viewers>0,s=h("get",`${j}/preview.jpg`,{channel:e.name,query:{height:t>6?180:360}});
return n("li",{children:n("a",{class:i?"card panel on-air":"card panel",href:Qe(e.name),children:[n("div",{class:"line",children:[n("h3",{class:"grow",children:n(C,{children:e.name})}),n("span",{class:"\
dim figure",children:Ko(e)})]}),n("div",{class:"screen",children:[n(ht,{path:s.path,label:"Program",rate:Math.min(15,Vm/t)}),n(gr,{channel:e.name,bars:e.audio_channels??2})]}),n("div",{class:"line",children:[
n(C,{class:"grow",children:o?He(e,o):"Nothing plays"}),o&&n(Rn,{channel:e,layer:o})]}),n("div",{class:"badges",children:[n(ur,{channel:e}),r.map(a=>n(It,{output:a,named:!0})),r.length===0&&n("span",{class:"\
dim",children:"No outputs"})]})]})})}function Ru({channels:e}){let t=e.length;return t===0?n($,{title:"No channels yet",children:[ct.value?n("ol",{children:[n("li",{children:"Make a channel."}),n("li",
{children:"Upload a clip, and drag it onto a layer to cue it."}),n("li",{children:"Press Take to put it on air."}),n("li",{children:"Add an output to send it somewhere."})]}):n("p",{children:"An admin\
 can make one, or give your token access to one."}),n(Pu,{}),n(Bs,{})]}):n("div",{class:"page",children:[n("div",{class:"line",children:[n("h2",{class:"grow",children:oe(t,"channel")}),n(Pu,{})]}),n("\
ul",{class:t>6?"cards many":"cards",children:e.map(o=>n(Km,{channel:o,among:t},o.name))}),n(Bs,{})]})}var Vm,Lu=v(()=>{"use strict";D();U();Te();z();Dt();be();un();N();Pn();I();Ns();Jt();Fs();y();Vm=80});function $u({path:e,onClose:t}){let o=(ee.value??[]).map(({name:r})=>r);return n(X,{title:`Cue ${e}`,hint:"It waits in the layer's preview until you take it.",schema:{properties:{channel:{enum:o,verbatim:!0},
layer:{type:"integer"}}},initial:{channel:o[0],layer:10},submit:"Cue",check:r=>r.channel?or(r):[{field:"channel",detail:"There is no channel yet."}],call:r=>h("put",`${T}/next`,r,{source:{type:"file",
folder:"recordings",path:e}}),onClose:t,onDone:({channel:r,layer:i})=>{_r(r).value=i,location.hash=Qe(r)}})}var Du=v(()=>{"use strict";D();te();Te();Dt();rs();y()});function Js({path:e,...t}){let o=()=>Bn(e).then(r=>Object.assign(document.createElement("a"),{href:r,download:Ie(e)}).click(),r=>K(W.from(r)));return n("button",{type:"button",class:t.class,onClick:()=>{
o()},children:"Download"})}function Nu({path:e,onClose:t}){let o=ne(null),[r,i]=S();return ue(()=>{let s=o.current;return Bn(e).then(a=>s.isConnected&&(s.src=a),a=>i(W.from(a).message)),()=>{s.removeAttribute(
"src"),s.load()}},[e]),n(Nt,{title:e,onClose:t,children:[n("div",{class:"body player",children:[n("video",{ref:o,controls:!0,autoplay:!0,hidden:!!(r&&o.current?.error),onError:()=>i(`This browser cann\
ot play the file. ${Mu}`),onLoadedMetadata:({currentTarget:s})=>s.videoWidth===0&&i(`This browser finds no picture that it can show. ${Mu}`)}),n(Y,{children:r})]}),n("footer",{children:[n(it,{text:()=>Bn(
e),children:"Copy URL"}),n("span",{class:"grow"}),n(Js,{path:e}),n("button",{type:"button",onClick:t,children:"Close"})]})]})}var Mu,Bu=v(()=>{"use strict";R();pe();ds();Mt();be();re();N();I();y();Mu=
"Download it, or copy its URL and open that in a player such as VLC."});async function Zm(e,t,o){let r=await ze(h("get","/v1/recordings",{query:{search:e,after:t,limit:zm}}),{signal:o});return{files:await r.json(),hasMore:r.headers.has("Link")}}function Qm({state:e,url:t,
error:o}){return e==="recording"?null:n(O,{tone:o?"fault":e==="uploaded"?"good":"plain",title:o?`${t}: ${o}`:t,children:o?"Upload failing":e==="waiting"?"To upload":L(e)})}function Fu(){let[e,t]=S(""),
[o,r]=S([]),[i,s]=S(0),[a,l]=S(),u=(ee.value??[]).flatMap(({name:d,outputs:g})=>Object.values(g).flatMap(_=>_.type==="file"&&_.status.state!=="disabled"?[{channel:d,output:_}]:[])),p=u.map(({output:d})=>d.
status.file),{value:c,refusal:m}=we(d=>Zm(e.trim(),o.at(-1),d),[e,o,i,p.join(),We(Ym)]),f=c?.files.at(-1)?.path;return n("div",{class:"page recordings",children:[u.length>0&&n("section",{class:"panel",
"aria-label":"Being recorded",children:[n("header",{children:n("h2",{children:"Being recorded"})}),n("ul",{children:u.map(({channel:d,output:g})=>n("li",{class:"row",children:[n(It,{output:g}),n(C,{children:g.
status.file??g.path}),n(C,{class:"grow faulty",children:g.status.error??""}),n("a",{href:Qe(d,"outputs"),children:n(C,{children:d})}),n("span",{class:"figure dim length",children:At(g.status.bytes_sent)}),
n(ms,{channel:d,output:g})]},`${d} ${g.name}`))})]}),n("section",{class:"panel","aria-label":"Recordings",children:[n("header",{children:[n("h2",{children:"Recordings"}),n("input",{class:"grow",type:"\
search","aria-label":"Search recordings",placeholder:"Search",onInput:({currentTarget:d})=>{t(d.value),r([])}}),(o.length>0||c?.hasMore)&&n("div",{class:"line","data-repeatable":!0,children:[n("button",
{type:"button",disabled:o.length===0,onClick:()=>r(o.slice(0,-1)),children:"Previous"}),n("span",{class:"dim figure",children:["Page ",o.length+1]}),n("button",{type:"button",disabled:!c?.hasMore||f===
o.at(-1),onClick:()=>r([...o,f]),children:"Next"})]})]}),n(Y,{children:m?.message}),c?.files.length===0&&(e.trim()||o.length>0?n($,{title:o.length>0?"No more recordings":"No recording matches"}):n($,{
title:"No recordings yet",children:n("p",{children:"An operator starts one with Record, in a channel's Outputs view."})})),n("ul",{children:c?.files.map(({path:d,modified:g,size_bytes:_,in_use:b,upload:E})=>n(
"li",{class:"row",children:[n(C,{class:"grow",children:d}),b&&n(O,{tone:"warning",children:p.includes(d)?"Being recorded":"In use"}),E&&n(Qm,{...E}),n("span",{class:"figure dim",title:"Last written",children:`${ge(
g)} ${Fe(g)}`}),n("span",{class:"figure dim length",children:At(_)}),n("button",{type:"button",class:"quiet",onClick:()=>l(d),children:"Play"}),n(Js,{path:d,class:"quiet"}),n(F,{class:"quiet",dialog:k=>n(
$u,{path:d,onClose:k}),children:"Cue\u2026"}),n(jr,{route:"/v1/recordings/{path}",path:d,disabled:b,onDeleted:()=>s(k=>k+1)})]},d))})]}),a&&n(Nu,{path:a,onClose:()=>l(void 0)})]})}var zm,Ym,Iu=v(()=>{
"use strict";R();D();pe();te();Dt();be();re();N();I();Jt();Is();fs();Du();Bu();y();zm=100,Ym=3e3});function Xs({text:e=""}){let t=i=>i.split("`").map((s,a)=>a%2?n("code",{children:s}):s),o=i=>Ha(i.trim(),De("/"),Me.value!==null),r=(i,s)=>s%2?n("div",{class:"command",children:[n("pre",{children:o(i)}),
n(it,{text:()=>o(i),children:"Copy"})]}):i.split(`

`).filter(a=>a.trim()).map(a=>n("p",{children:t(a)}));return n(w,{children:e.split(/```\w*/).map(r)})}function Ju(e){let{enum:t,type:o,items:r,oneOf:i,properties:s,nullable:a}=Q(e),l=e.$ref??e.oneOf?.
find(({$ref:p})=>p)?.$ref,u=r?`list of ${Ju(r)}`:l&&(s||i)?hi(l):o??"any";return`${t?.map(Ce).join(" | ")??u}${a?" | null":""}`}function ko({name:e,schema:t,note:o}){let{default:r,minimum:i,maximum:s,
description:a}=Q(t),l=s===void 0?i!==void 0&&`from ${i}`:`${i===void 0?"up":i} to ${s}`,u=[Ju(t),o,l,r!=null&&`default ${Ce(r)}`];return n("div",{class:"term",children:[n("code",{children:e}),n("div",
{children:[n("span",{class:"dim",children:u.filter(Boolean).join(" \xB7 ")}),n(Xs,{text:a}),n(Xu,{schema:t})]})]})}function Xu({schema:e}){let{properties:t,required:o,oneOf:r,items:i,additionalProperties:s}=Q(
e),a=i??(typeof s=="object"&&!t?s:void 0);return a?n(Xu,{schema:a}):!t&&!r?null:n(mt,{label:t?"Fields":"One of",faults:[],children:[r?.map(l=>n(ko,{name:Ce(Q(l).properties?.type?.enum?.[0]??""),schema:l})),
Object.entries(t??{}).map(([l,u])=>n(ko,{name:l,schema:u,note:o?.includes(l)?"required":void 0}))]})}function ef({method:e,path:t,operation:o,found:r}){let[i,s]=S(!1),a=Object.entries(o.responses).filter(
([u])=>u!=="default"),l=[...o.requestBody?[["Body",o.requestBody]]:[],...a];return n("details",{class:"route",onToggle:({currentTarget:u})=>s(u.open),children:[n("summary",{children:[n("b",{class:`met\
hod ${e}`,children:e.toUpperCase()}),n("code",{children:t}),n("span",{class:"dim",children:o.summary}),r&&n("code",{class:"found",children:r.path})]}),i&&n("div",{class:"padded",children:[r&&n(ko,{name:r.
name,schema:r.schema}),n(Xs,{text:o.description}),o.parameters?.map(({name:u,schema:p,description:c,...m})=>n(ko,{name:u,schema:{...p,description:c},note:`in the ${m.in}`})),l.map(([u,{content:p={},description:c}])=>{
let[m,{schema:f={}}={}]=Object.entries(p)[0]??[];return n(ko,{name:u,schema:m?{...f,description:c}:{type:"no body",description:c},note:m})})]})]})}function Uu(){let[e,t]=S(""),{info:o,paths:r}=wt.value,
s=ie(()=>Object.entries(r).flatMap(([l,u])=>Object.entries(u).map(([p,c])=>({route:{method:p,path:l,operation:c},text:st(`${p} ${l} ${c.summary}`),fields:Na(c).map(m=>({field:m,text:st(m.name)}))}))),
[r]).flatMap(({route:l,text:u,fields:p})=>{let c=On(e).filter(d=>!u.includes(d));if(c.length===0)return[l];let m=p.filter(({text:d})=>c.every(g=>d.includes(g))),f=m.find(({text:d})=>d===c.join("_"))??
m[0];return f?[{...l,found:f.field}]:[]}),a=({operation:l})=>l.tags?.[0]??"other";return n("div",{class:"page narrow reference",children:[n("div",{class:"line",children:[n("h2",{class:"grow",children:[
"API of Lamina ",o.version]}),n("input",{type:"search","aria-label":"Search routes",placeholder:"Search routes and fields",onInput:({currentTarget:l})=>t(l.value)}),n("a",{href:"openapi.yaml",children:"\
openapi.yaml"})]}),n("div",{class:"dim",children:n(Xs,{text:o.description})}),s.length===0&&n($,{title:"No route or field matches"}),[...new Set(s.map(a))].map(l=>n("section",{class:"panel",children:[
n("header",{children:n("h3",{children:L(l)})}),s.filter(u=>a(u)===l).map(u=>n(ef,{...u},u.method+u.path))]},l))]})}var Hu=v(()=>{"use strict";R();D();vi();U();he();Bt();et();ro();Mt();N();I();y()});function Wu({reason:e}){let[t,o]=S(e);async function r(i){let s=i.get("token").trim();if(!/^[ -~]+$/.test(s))return o("A token has only ASCII characters.");try{await G(h("get","/v1/me",{},void 0,{Authorization:`\
Bearer ${s}`})),Ho(s,i.has("remember"))}catch(a){let l=W.from(a);o(l.status===401?"The server does not know this token.":l.message)}}return n("main",{class:"sign-in",children:n("form",{class:"panel",onSubmit:i=>{
i.preventDefault(),r(new FormData(i.currentTarget))},children:[n("h1",{children:[n("img",{src:"console/icon.svg",alt:""})," Lamina"]}),n("label",{for:"token",children:"Token"}),n("input",{id:"token",name:"\
token",type:"password",autocomplete:"current-password",required:!0,autofocus:!0}),n(Y,{children:t}),n("label",{class:"line",children:[n("input",{name:"remember",type:"checkbox"})," Stay signed in on t\
his computer"]}),n("button",{type:"submit",class:"primary",children:"Sign in"}),n("p",{class:"dim",children:["On the server, ",n("code",{children:"lamina token NAME --role operator"})," makes one."]})]})})}
var qu=v(()=>{"use strict";R();D();pe();U();N();y()});function nf({tokens:e,isFirst:t,onClose:o}){let r=(ee.value??[]).map(({name:l})=>l),i=Object.fromEntries(r.map(l=>[l,{type:"boolean",title:l}])),s={role:V("Role"),...r.length>0&&{channels:{title:"Only\
 these channels",properties:i,required:r}}},a={field:"name",detail:"There is already a token of this name."};return n(X,{title:t?"First token":"New token",hint:t?"It is an admin's, and this tab is sig\
ned in with it. From then on every other browser, script and player needs a token or a signed URL.":"A viewer only watches. An operator also changes what is on air, and the media. An admin also makes \
and deletes channels and tokens. With no channel ticked, it has them all.",schema:{properties:{name:{type:"string"},...!t&&s}},initial:t?{name:"admin",role:"admin"}:{role:"operator"},submit:"Make toke\
n",check:l=>e.some(({name:u})=>u===l.name)?[a]:ft(l),call:({name:l="",role:u,channels:p={}})=>{let c=Object.keys(p).filter(m=>p[m]);return h("put",ju,{token:l},{role:u,channels:c.length>0?c:void 0},Ae)},
fieldOf:({field:l},u)=>u===412?"name":l,onReply:l=>{let u=l;t&&xa(u.status.secret),Eo.value=[...Eo.value,u],Us.value++},onClose:o})}function of({made:e}){let t=e.status.secret??"";return n("section",{
class:"panel padded secret","aria-label":`Secret of ${e.name}`,children:[n("p",{role:"status",children:[n("strong",{children:["Copy the secret of ",e.name," now."]})," The server does not keep it, so \
it cannot be shown again."]}),n("div",{class:"command",children:[n("pre",{children:t}),n(it,{text:()=>t,children:"Copy"}),n("button",{type:"button",onClick:()=>Eo.value=Eo.value.filter(o=>o!==e),children:"\
Done"})]})]})}function Gu(){let{value:e,refusal:t}=we(r=>G(h("get","/v1/tokens",{}),r),[Us.value,We(tf)]),o=!xe.value?.name;return n("div",{class:"page narrow",children:[Eo.value.map(r=>n(of,{made:r},
r.status.secret)),n("section",{class:"panel","aria-label":"Tokens",children:[n("header",{children:[n("h2",{class:"grow",children:"Tokens"}),e&&n(F,{class:"primary",dialog:r=>n(nf,{tokens:e,isFirst:o&&
e.length===0,onClose:r}),children:"New token\u2026"})]}),n(Y,{children:t?.message}),e?.length===0&&n($,{title:"No tokens yet",children:n("p",{children:o?"Whoever can reach this server is an admin. Onc\
e there is a token, everyone needs one.":"You are signed in with a token from the server's settings. Those are not listed here."})}),e&&e.length>0&&n(Fn,{class:"tokens",headings:["Name","Role","Channe\
ls","Made"],children:e.map(({name:r,role:i,channels:s,status:a})=>n("tr",{children:[n("th",{scope:"row",children:n("div",{class:"line",children:[n(C,{children:r}),r===xe.value?.name&&n(O,{tone:"plain",
children:"Yours"})]})}),n("td",{children:L(i)}),n("td",{children:n(C,{children:s?.join(", ")??"All"})}),n("td",{class:"figure dim",children:ge(a.created)}),n("td",{children:n(A,{class:"quiet danger",label:`\
Delete ${r}`,call:h("delete",ju,{token:r}),confirm:!0,onReply:l=>l?K(l):Us.value++,children:"Delete"})})]},r))})]})]})}var ju,tf,Eo,Us,Vu=v(()=>{"use strict";$e();D();pe();te();U();he();Te();ye();Mt();
be();re();N();Ar();I();y();ju="/v1/tokens/{token}",tf=5e3,Eo=B([]),Us=B(0)});function Yu(e,t,o){let r=Object.fromEntries(t.map(i=>[i,{type:"boolean",title:o(i)}]));return{title:e,properties:r,required:t}}function sf(){return Object.keys(Q(V("ChannelEvent")).discriminator.mapping).
filter(e=>e!=="meters")}function ep({all:e,webhook:t,onClose:o}){let r=[...new Set([...(ee.value??[]).map(({name:s})=>s),...t?.channels??[]])],i={field:"name",detail:"There is already a webhook of thi\
s name."};return n(X,{title:t?`Webhook ${t.name}`:"New webhook",hint:"Each chosen event is posted to the URL as JSON, and signed if there is a secret. With no channel ticked, it has them all.",schema:{
properties:{...!t&&{name:{type:"string"}},url:{type:"string"},secret:{type:"string",format:"password"},events:Yu("Events",sf(),L),...r.length>0&&{channels:Yu("Only these channels",r,String)}}},initial:{
...t,events:zu(t?.events??["alarms_changed"]),channels:zu(t?.channels??[])},submit:t?"Save":"Make webhook",check:s=>!t&&e.some(({name:a})=>a===s.name)?[i]:ft(s),call:({name:s="",url:a="",secret:l,events:u,
channels:p})=>{let c=Ku(p),m={url:a,secret:l,events:Ku(u),channels:c.length>0?c:void 0};return h("put",Zu,{webhook:s},m,t?void 0:Ae)},fieldOf:({field:s},a)=>a===412?"name":s,onClose:o,onDone:()=>Hs.value++})}
function af({all:e,webhook:t}){let{name:o,url:r,events:i,channels:s,status:a}=t;return n("tr",{children:[n("th",{scope:"row",children:n(C,{children:o})}),n("td",{children:[n(C,{children:r}),a.last_error&&
n("p",{class:"faulty small",children:["Last fault: ",a.last_error]})]}),n("td",{children:[n(C,{children:i.map(L).join(", ")}),n(C,{class:"dim small",children:s?.join(", ")??"All channels"})]}),Qu.map(
l=>n("td",{class:"figure",children:a[l].toLocaleString("en")})),n("td",{children:n("div",{class:"line",children:[n(F,{class:"quiet",label:`Edit ${o}`,dialog:l=>n(ep,{all:e,webhook:t,onClose:l}),children:"\
Edit\u2026"}),n(A,{class:"quiet danger",label:`Delete ${o}`,call:h("delete",Zu,{webhook:o}),confirm:!0,onReply:l=>l?K(l):Hs.value++,children:"Delete"})]})})]})}function tp(){let{value:e,refusal:t}=we(
o=>G(h("get","/v1/webhooks",{}),o),[Hs.value,We(rf)]);return n("div",{class:"page",children:n("section",{class:"panel","aria-label":"Webhooks",children:[n("header",{children:[n("h2",{class:"grow",children:"\
Webhooks"}),e&&n(F,{class:"primary",dialog:o=>n(ep,{all:e,onClose:o}),children:"New webhook\u2026"})]}),n(Y,{children:t?.message}),e?.length===0&&n($,{title:"No webhooks yet",children:n("p",{children:"\
A webhook tells another system of events, such as a pager of each alarm."})}),e&&e.length>0&&n(Fn,{class:"webhooks",headings:["Name","URL","Events",...Qu.map(L)],children:e.map(o=>n(af,{all:e,webhook:o},
o.name))})]})})}var Zu,rf,Qu,Hs,Ku,zu,np=v(()=>{"use strict";$e();D();pe();te();he();Te();ye();be();re();N();Ar();I();y();Zu="/v1/webhooks/{webhook}",rf=2e3,Qu=["delivered","queued","failed","dropped"],
Hs=B(0),Ku=e=>Object.keys(e).filter(t=>e[t]),zu=e=>Object.fromEntries(e.map(t=>[t,!0]))});function cf(){let e=Vo.value&&Date.now();return n("span",{class:"clock",children:[Fe(e)," ",n("small",{children:lf.formatToParts(e).at(-1)?.value})]})}function uf(){let e=xe.value!==null&&!xe.value.channels;
return[["media","Media"],e&&["recordings","Recordings"],e&&ct.value&&["tokens","Tokens"],e&&ct.value&&["webhooks","Webhooks"],["api","API"],["guide","Guide"]].filter(o=>o!==!1)}function pf(){let[e]=$t.
value;return n("header",{class:"bar",children:[n("h1",{children:[n("img",{src:"console/icon.svg",alt:""})," Lamina"]}),n("nav",{"aria-label":"Server",children:[n(oo,{href:"#/",isCurrent:!e,shortcut:"0",
children:"Overview"}),uf().map(([t,o])=>n(oo,{href:`#/${t}`,isCurrent:e===t,children:o},t))]}),n("span",{class:"grow"}),n(za,{}),Me.value&&n(w,{children:[n(C,{class:"dim",children:[xe.value?.name,xe.value?.
role].filter(Boolean).join(" \xB7 ")}),n("button",{type:"button",class:"quiet",onClick:()=>Ho(null),children:"Sign out"})]}),n(cf,{})]})}function df(){let e=bi.value;return n("footer",{class:rt.value?
"status refused":"status",children:[n("span",{class:"grow",role:"alert",children:rt.value}),rt.value&&n("button",{type:"button",class:"quiet",onClick:()=>rt.value=null,children:"Dismiss"}),e&&n(w,{children:[
n("code",{class:"clipped dim",children:[e.method," ",e.path]}),n(Cn,{call:()=>e})]})]})}function mf(){let[e,t,o]=$t.value,[r]=da();return r?n($,{title:"This view could not be shown",children:"What is \
on air is not affected. Reload the page."}):!ee.value||!wt.value?n($,{title:"Connecting\u2026"}):e==="channels"&&t?n(_u,{name:t,view:o},t):e==="as-run"&&t?n(xu,{name:t}):e==="media"?n(Tu,{}):e==="reco\
rdings"?n(Fu,{}):e==="tokens"?n(Gu,{}):e==="webhooks"?n(tp,{}):e==="api"?n(Uu,{}):n(Ru,{channels:ee.value})}function op(){if(Qt.value!==null)return n(Wu,{reason:Qt.value});let e=me.value;return n("div",
{class:"app",children:[n(pf,{}),n("main",{children:[e&&n("p",{class:"lost",role:"alert",children:[n("strong",{children:"No connection to the server"})," since ",Fe(e),". What you see is from before th\
en. Trying again\u2026"]}),!e&&ee.value?.some(({status:t})=>t.alarms.includes("not_stored"))&&n("p",{class:"lost",role:"alert",children:[n("strong",{children:"The server cannot write to its disk."}),"\
 Changes go on air, but a restart would lose them. They are stored as soon as there is room."]}),$t.value[0]==="guide"?n(Cu,{}):n(ja,{children:n(mf,{},$t.value.slice(0,2).join("/"))}),n(ac,{})]}),n(df,
{}),n(qa,{})]})}var lf,rp=v(()=>{"use strict";R();te();U();he();z();Dt();ye();Mt();Ga();re();N();Si();Ns();ku();Fs();Au();Or();Lu();Iu();Hu();qu();Vu();np();I();y();lf=new Intl.DateTimeFormat("en",{timeZoneName:"\
short"})});function ip(e){e.preventDefault(),e.stopPropagation()}function ff({target:e}){return e.closest("[data-repeatable]")!==null}function sp(){addEventListener("click",e=>e.detail>1&&!ff(e)&&ip(e),!0),addEventListener(
"keydown",e=>e.repeat&&e.key==="Enter"&&!(e.target instanceof HTMLTextAreaElement)&&ip(e),!0);for(let e of["dragover","drop"])addEventListener(e,t=>t.dataTransfer?.types.includes("Files")&&t.preventDefault())}
var ap=v(()=>{"use strict"});var hf={};var lp=v(()=>{"use strict";Gt();te();he();rp();ap();y();Da();Ma();sp();na(n(op,{}),document.body)});Vr();"document"in globalThis?Promise.resolve().then(()=>(lp(),hf)):addEventListener("connect",e=>xo(e.ports[0]));
